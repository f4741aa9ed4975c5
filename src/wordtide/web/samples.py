"""A short text in each language, to try on the Read page and to warm the models up."""

from typing import Literal

Language = Literal["ja", "ja-classical", "ug", "en"]

SAMPLES: dict[Language, str] = {
    "ja": "駅前のマンションに引っ越して、ホテルのバイキングでアルバイトを始めました。"
    "クレームが来た日はテンションが下がりますが、帰ってピアノを弾き、コーヒーを飲むと元気が出ます。"
    "来月は部屋をリフォームして、コンセントを増やすつもりです。",
    "ja-classical": "昔、都のほとりに、笛をいとよく吹く男ありけり。\n"
    "月の明かき夜、人々あはれがりて、涙を流しけり。",
    "ug": "مۇئەللىم ئاپتوبۇس بىلەن شەھەرگە بېرىپ، بازاردىن كىتاب ۋە تېلېفون ئالدى.\n"
    "بىز دوستلىرىمىز بىلەن لەڭمەن يەپ، چاي ئىچتۇق.",
    "en": "I rent a small mansion near the station. "
    "A customer made a claim because the delivery was late and the staff were rude.",
}
