"""Signs that a word is a name: its own parts, and the words that stand beside names."""

import re

PERSONAL_NAME = re.compile(
    r"abd[uiü]\w{3,}|(muhemmet|memet|memti)\w*|\w{3,}(axun|ulla|ullah|idin|iddin|nisa|buwi|xan[ié]m)"
    r"|\w{3,}(ow|éw|owa|éwa|owiç|iski[y]?|énko|istan|jan|gül)"
)
# One or two syllables, romanised.
CHINESE_SYLLABLES = re.compile(r"(?:(?:[bpmfdtnlgkxjzsrwy]|[cs]h)(?:y|[uü]')?[aeéiouü](?:ng|n|y|w)?'?){1,2}")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# The commonest Chinese surnames, as Uyghur spells them.
CHINESE_SURNAMES = _words("""
    li waŋ jaŋ lyu çén çin yaŋ xuaŋ jaw wu ju şü sün ma xu go gu xé xi gaw lin lo jéŋ lyaŋ şyé şé suŋ
    taŋ xen féŋ déŋ saw péŋ zéŋ şyaw tyen duŋ yüen pen yü jyaŋ sey du yé çéŋ wéy lü diŋ rén lu yaw
    şén juŋ süy fen jin şi lyaw jya şya fu faŋ méŋ şyuŋ çyu yen şö léy luŋ taw maw xaw guŋ şaw çyen
    dey kuŋ şyaŋ
""")
# Common words that are given names too, spelled.
GIVEN_NAMES = _words("""
    adil adalet alim aman anar arzu azad azat bahar bextiyar dilber eziz ğalip ğalib ğeyret hékim hörmet
    ilham islam jamal jür'et kamil kérem mahir melike munewwer murat nijat niyaz nur nusret polat qurban
    qeyser reyhan roşen sa'adet sadiq senem sultan şöhret ümid erkin yalqun batur arslan çolpan yultuz
""")
# The rest are romanised stems. These stand bare before a name.
TITLES_BEFORE = _words("""
    doktor proféssor piroféssor prézidént pirézidént yoldash général sotchi adwokat artis naxshichi
    yazghuchi sha'ir muxbir doxtur ministir sékrétar re'is zungtung zungli shahzade padishah
""")
# Before a name, with a possessive.
OFFICES = TITLES_BEFORE | _words("""
    bashliq bayanatchi mudir diréktor wekil elchi rehber dahiy mes'ul térinér trénér eza oghul qiz ayal
    mutexessis tetqiqatchi sékritar shuji waliy hakim
""")
TITLES_AFTER = _words("ependi ependim xanim xénim axun haji hajim damolla aka acha")
# After a name, with a possessive.
NAMED_THINGS = _words("""
    sheher nahiye ölke yéza kent rayon derya oblast wilayet shtat shitat ishtat aral köl tagh kocha port
    uniwérsitét unwérsitét shirket guruh komanda kulub gézit agéntliq ayrodrom ayrodurum qoltuq boghuz
""")
_DATES = _words("""
    yanwar féwral mart aprél april may iyun iyul awghust séntebir sintebir öktebir noyabir dékabir
    düshenbe seyshenbe charshenbe peyshenbe jüme shenbe yekshenbe
""")
# Common words that writers often capitalise.
CAPITALISED_WORDS = OFFICES | TITLES_AFTER | _DATES | {"siz", "sili"}
