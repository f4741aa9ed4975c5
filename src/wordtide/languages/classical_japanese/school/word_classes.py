"""Classes of verbs and nouns that the meaning of their neighbours depends on, by UniDic's lemmas."""


def _lemmas(text: str) -> frozenset[str]:
    return frozenset(text.split())


BEING = _lemmas(
    "有る 居る 侍る 侍う 候う おわす おわします 御座す 御座します 坐す 坐します ものする 然る 斯かる"
)
SUBSIDIARY_VERBS = _lemmas("""
    給う 給える 給ぶ 奉る 聞こえる 申す 侍る 侍う 候う おわす おわします 御座す 御座します 坐す 参らせる
    奉らせる 聞こえさせる 遊ばす 在す たうぶ 賜ぶ 賜う まします 坐します
""")
# What comes over one: る and らる are 自発.
FEELING = _lemmas("""
    思う 思す 思ほす 思し召す 覚える 偲ぶ 嘆く 泣く 眺める 驚く 案ずる 待つ 頼む 恨みる 悔いる 惜しむ 慕う
    恋いる 笑む 微笑む 推し量る 量る 計る 測る 察する 感ずる 急ぐ 騒ぐ 忍びる 託つ 疑う 守る 見遣る 思い出す
    呟く
""")
PERCEIVING = _lemmas("見る 聞く 知る 御覧ずる 聞こし召す 見える 聞こえる 眺める 待つ 見付ける")
THINKING = _lemmas("思う 思す 思ほす 思し召す 覚える 存ずる 心得る 願う 志す 欲する 企てる 構える")
SAYING = _lemmas("""
    言う 申す 宣う 宣わせる 仰せる 聞こえる 聞こえさせる 語る 問う 答える 応える 読む 詠む 奏する 啓する
    告げる
""")
# They take a quotation.
REPORTING = SAYING | THINKING | PERCEIVING | _lemmas("書く 分く 分かる 知れる 思ほえる 知ろしめす しろしめす")
GOING = _lemmas("""
    行く 来る 来たる 参る 帰る 返る 出でる 入る 渡る 上る 登る 下る 罷る 罷出でる 詣でる 至る 着く 寄る
    越える 過ぎる 通る 通う 去る 往ぬ 逃げる 歩く 歩む 走る 向かう 赴く 下りる 乗る 移る 巡る 進む 退く 飛ぶ
    会う 訪れる
""")
BECOMING = _lemmas("成る 成す 為る 変わる 変える 化する 定める 任ずる")
COMPARING = _lemmas("似る 劣る 勝る 優れる 変わる 違う 比べる 同じい 同じ 等しい 異 例える 如く")
SOUNDING = _lemmas("鳴く 鳴る 音 声 響く 聞こえる 呼ぶ 打つ 叩く 騒ぐ 吹く 弾く 罵る 訪う とよむ 囀る 足音")
# A state, or a change whose result stays in view: たり and り are 存続.
LASTING = BEING | _lemmas("""
    似る 優れる 勝る 劣る 荒れる 残る 咲く 生いる 茂る 積もる 降る 霞む 霧る 曇る 晴れる 澄む 濁る 光る 輝く
    匂う 立つ 伏す 臥す 寝る 座する 眠る 籠もる 隠れる 並ぶ 続く 掛かる 垂れる 靡く 棚引く 満つ 満ちる 浮く
    浮かぶ 持つ 着る 知る 思う 思す 住む 慣れる 馴れる 老いる 古びる 旧りる ねびる 痩せる 肥える 太る 衰える
    窶れる 萎れる 枯れる 朽ちる 崩れる 破れる 乱れる 散る 濡れる 萎える 離れる 隔たる 違う 背く 適う 足る
    備わる 具する 交じる 添う 沿う 向く 忍びる 大人びる 田舎びる 鄙びる めく ばむ がる 生きる 生く 空く 開く
    明く 覆う 埋もれる 包む 据える 敷く 張る 映る 宿る 止まる 留まる 集まる 集う 群れる 長ける 栄える 時めく
    心得る 通ずる 愛する 好く 解ける 凍る 聳える 盛る 覚える 守る 待つ 頼む 控える 帯びる 構える 連なる 傾く
    大殿籠もる 曲がる 尖る 透く 湿る 静まる 寂びる 付く
""")
# A move whose result is in view where it describes something: 出でたる月.
ARRIVING = _lemmas("成る 入る 出でる 見える")
# Done and over: たり and り are 完了.
MOMENTARY = (
    SAYING
    | GOING
    | _lemmas("""
    遣る 遣せる 遣わす 奉る 参らせる 賜う 賜る 賜わる 賜わせる 与える 取る 得る 受ける 送る 贈る 出だす 召す
    呼ぶ 成る 死ぬ 失せる 殺す 切る 射る 打つ 討つ 食う 飲む 捨てる 失う 忘れる 生まれる 生む 起こる 始める
    終わる 果てる 見付ける 死する 見える 聞く 見る 返す 勝つ 負ける 落とす 投げる 盗む 買う 売る 笑う 驚く
    教える 尋ねる 求める 試みる 放つ 及ぶ 仕る 承る
""")
)
# What nobody can resolve to do: む and べし are 推量.
INVOLUNTARY = _lemmas("""
    有る 然る 斯かる 成る 見える 覚える 思ほえる 似る 勝る 劣る 優れる 咲く 散る 降る 吹く 照る 曇る 晴れる
    明ける 暮れる 更ける 消える 絶える 尽きる 果てる 失せる 枯れる 萎れる 朽ちる 荒れる 濡れる 乱れる 流れる
    落ちる 積もる 残る 変わる 移ろう 匂う 鳴く 鳴る 響く 老いる 衰える 生まれる 起こる 漏る 現われる 余る
    足る 適う 及ぶ 違う 当たる 掛かる 増す 止む 覚める 飽く 知る 知れる 分かる 驚く 困ずる 惑う 迷う 滅びる
    亡ぶ 栄える 経る 過ぎる 生いる 燃える 焼ける 割れる 崩れる 破れる 負ける 得る 紛れる 慰む 遅れる 苦しむ
    悩む 病む 患う 立ち返る 出で来る 揺るぐ 揺れる 凍る 乾く
""")
INTRANSITIVE = (
    GOING
    | BEING
    | _lemmas("""
    立つ 伏す 寝る 起きる 座する 住む 籠もる 成る 失せる 隠れる 止まる 遊ぶ
""")
)
GIVING = _lemmas("""
    見せる 与える 賜う 賜わせる 遣わす 任せる 預ける 譲る 教える 知らせる 着せる 贈る 送る 返す
""")
# What is oftener suffered than managed: even before a negative, る and らる are 受身.
SUFFERED = _lemmas(
    "討つ 打つ 射る 切る 殺す 捕らえる 憎む 笑う 謗る 許す 用いる 召す 褒める 欺く 捨てる 問う 咎める 疎む "
    "折る 括る 縛る 搦める 刺す 突く 追う 責める 攻める 襲う 奪う 盗む 踏む 噛む 食う 焼く 流す 誘う 引く"
)
# Their に is where something is or comes to be.
PLACING = (GOING | BEING) - {"会う"} | _lemmas("""
    住む 入れる 置く 降る 浮かぶ 浮く 沈む 立つ 立てる 落ちる 伏す 臥す 寝る 咲く 鳴く 書く 見える 盛る
    掛かる 掛ける 据える 止まる 留まる 満つ 満ちる 籠もる 籠める 隠れる 隠す 宿る 生いる 茂る 積もる 積む
    持つ 含む 包む 並ぶ 並べる 敷く 差す 挿す 植える 埋める 散る 吹く 漂う 流れる 流す 映る 遊ぶ 残る 残す
    集まる 出だす 上がる 上げる 下ろす 捨てる 棚引く 匂う 無い 多い 座する 死ぬ
""")
# Their に is what brings it about.
YIELDING = _lemmas("""
    濡れる 朽ちる 枯れる 萎れる 噎ぶ 驚く 紛れる 惑う 迷う 埋もれる 破れる 焼ける 靡く 乱れる 酔う 疲れる
    愛でる 騒ぐ 恐れる 怖じる 濁る 消える 因る 困ずる 詫びる 飢える
""")
CAUSING = _lemmas("召す 呼ぶ 仰せる 命ずる 遣る 遣わす")

FIRST_PERSON = _lemmas("我 わ 吾 己 麻呂 自ら 某 余 予 私 妾 拙者")
SECOND_PERSON = _lemmas("汝 其方 其処 君 御身 御前 貴方 貴殿 真人")
TITLES = _lemmas("""
    帝 御門 天皇 院 法皇 上皇 上 主上 宮 中宮 皇后 后 東宮 春宮 親王 皇子 御子 内親王 女御 更衣 御息所 殿
    大臣 大殿 関白 摂政 入道 殿下 大納言 中納言 少納言 宰相 大将 中将 少将 卿 公 朝臣 君 姫 姫君 若君 若宮
    北の方 僧都 僧正 阿闍梨 上人 聖 尼君 仏 神 師 帥 守 将軍 判官 大王 王 女院 斎宮 斎院 大夫 頭 三位 源氏
""")
PEOPLE = (
    TITLES
    | FIRST_PERSON
    | SECOND_PERSON
    | _lemmas("""
    人 人々 者 男 女 子 子供 親 父 母 妻 夫 翁 嫗 童 女房 法師 僧 尼 主 客 友 兄 弟 姉 妹 娘 息子 姑 嫁 伯母
    叔母 乳母 使い 侍 武士 兵 敵 盗人 下衆 下人 従者 郎等 舎人 随身 蔵人 殿上人 上達部 公達 博士 弟子 海人
    旅人 児 稚児 誰 皆 共 達 等 鬼 犬 猫 鳥 馬 牛 鹿 狐 猿 虫 烏 雀 雁 鶯 時鳥 蛍
""")
)
TIMES = _lemmas("""
    時 程 頃 折 間 内 後 先 前 日 夜 朝 夕 夕べ 昼 暁 曙 宵 夕暮れ 暮れ 夜中 夜半 今 昔 今日 明日 昨日 今宵
    年 月日 春 夏 秋 冬 末 初め 始め 果て 序で 度 世 代 晦 朔日 際 刻 時節 折節 最中 一生 未明 古 去年 今年
    年頃 日頃 つとめて 隙 暇
""")
PLACES = _lemmas("""
    所 処 方 許 元 下 上 中 内 外 奥 端 前 後ろ 傍ら 側 辺 辺り ほとり 渡り 此処 其処 彼処 何処 此方 彼方
    其方 国 都 京 里 村 山 川 海 野 原 谷 峰 麓 岸 浦 浜 磯 島 沖 池 空 天 地 道 路 大路 小路 庭 家 宿 屋 庵
    門 寺 社 堂 内裏 御所 御前 局 部屋 殿上 東 西 南 北 世 世の中 田 畑 森 林 関 橋 舟 船 車 城 陣 枝 軒 垣
    簀子 縁 床 座 余所 内外 壺 箱 田舎 古里 山里 奥山
""")
# With にて or して, what a thing is done with.
MEANS = _lemmas("手 指 爪 筆 墨 炭 血 扇 刀 小刀 太刀 長刀 弓 矢 弓矢 杖 棒 縄 綱 紐 箸 袖 馬 徒歩 使い")
# Single kanji that make a サ変 verb by their Chinese reading.
SINO_STEMS = "死期化学修具奏啓制愛領辞害罪心服坐座発達要属比称帰記課察決屈誦臆拝滅略"
PLACE_ENDINGS = tuple("山川河寺院門国守潟嶺浦島野坂宮江所殿堂")
# Nouns that a whole clause modifies, so that a の before the clause marks its subject.
FORMAL_NOUNS = TIMES | _lemmas("""
    事 物 様 由 故 為 侭 儘 所 方 気色 気配 心地 限り 音 声 訳 業 例 癖 習い 有り様 心
""")
COMMON_OBJECTS = _lemmas("物 文 歌 酒 笛 琴 経 物語 衣 布 花 月 火 水 弓 舟 船 碁 名 子")
KIN = _lemmas(
    "子 子供 親 父 母 妻 夫 兄 弟 姉 妹 娘 息子 姑 嫁 伯母 叔母 乳母 使い 従者 郎等 弟子 主 君 友 女 童 女房"
)
# Nouns that seldom belong to the noun before them, so that its の marks a subject.
UNOWNED = _lemmas(
    "物 火 水 空 天 雲居 風 雨 雪 月 花 山 川 海 野 道 都 京 東 田舎 世 祭 酒 今 今年 今日 今宵 昔"
)
WEATHER = _lemmas("月 雪 雨 風 露 霜 霧 霞 雲 波 煙 花 白雪 白露 白雲 時雨 木の葉")
NATURE = WEATHER | _lemmas("日 水 火 空 涙 命 身 色 影 光 髪 顔 胸 名 夢 世 世の中 家")
QUESTION_WORDS = _lemmas("""
    何 何事 何者 何物 誰 何時 何処 何れ 何方 如何 如何に 如何で など なぞ 何故 幾 幾ら 如何許り なんじょう
    豈 争で
""")
