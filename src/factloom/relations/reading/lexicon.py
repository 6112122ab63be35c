"""The types of mention, and the closed classes of words by which mentions are told."""

from factloom.extractors.syntax.lexicon import _words

TOPIC, YES_NO, COUNT, THING, NAME, ANY = "topic", "yes/no", "count", "thing", "name", "any"
PERSON, ORGANIZATION, SCHOOL, PLACE, NATIONALITY, AWARD = (
    "person", "organization", "school", "place", "nationality", "award",
)  # fmt: skip
DATE, TIME, MONEY, NUMBER = VALUES = ("date", "time", "money", "number")
NAMES = (PERSON, ORGANIZATION, SCHOOL, PLACE, AWARD, NAME)
TYPES = (*NAMES, NATIONALITY, *VALUES, THING, ANY)

ENTITY_TYPES = {"PERSON": PERSON, "ORG": ORGANIZATION, "GPE": PLACE, "LOC": PLACE}  # from spaCy's labels


def kinds_of(own: str) -> tuple[str, ...]:
    """A type, and the wider ones that hold it."""
    return (own, *[ORGANIZATION] * (own == SCHOOL), *[NAME] * (own in NAMES), ANY)


# The noun that heads a name tells its type more surely than the entity recogniser does.
HEAD_NOUNS = {
    **dict.fromkeys(
        _words("""university college school institute polytechnic conservatory conservatoire seminary gymnasium lyceum
        lycée université universität universidad universidade università universiteit universitat école ecole hochschule
        technion politecnico institut instituto istituto mit caltech ucla eth epfl harvard yale stanford sorbonne"""),
        SCHOOL,
    ),
    **dict.fromkeys(
        _words("""academy society association laboratory laboratories lab labs center centre hospital clinic museum
        observatory company corporation corp inc ltd llc group bank foundation council committee commission agency
        ministry department faculty party union institution institutes organization organisation office bureau survey
        army navy club federation library orchestra board service"""),
        ORGANIZATION,
    ),
    **dict.fromkeys(
        _words("award awards prize prizes medal prix preis premio order fellowship scholarship trophy padma"), AWARD
    ),
}
CAMPUSED = _words("California Texas Illinois Carolina Wisconsin Massachusetts Maryland Colorado Nevada York Missouri")
NAME_PARTICLES = _words("de del della der den des di da do dos du van von la le bin ibn al el y zu für degli ten ter &")
TITLES = _words(
    """mr mrs ms miss dr dr. mr. mrs. ms. prof prof. sir dame professor professors professorship emeritus emerita lecturer
    reader director president chairman chairwoman chair ceo founder co-founder dean rector provost chancellor fellow
    member head chief officer executive vice senior associate assistant adjunct visiting distinguished honorary manager
    scientist researcher editor secretary minister senator governor mayor captain coach bachelor master doctor phd ph.d.
    ph.d b.a. m.a. b.s. m.s. b.sc. m.sc. ba ma bs ms bsc msc mba md m.d. dphil jd j.d. llb ll.b. knight commander
    companion"""
)
FEMALE_NOUNS = _words("mother wife daughter sister aunt grandmother granddaughter niece widow girlfriend")
MALE_NOUNS = _words("father husband son brother uncle grandfather grandson nephew widower boyfriend")
KIN = FEMALE_NOUNS | MALE_NOUNS | _words("parent child spouse partner cousin sibling friend colleague advisor adviser")

HE, SHE, IT = _words("he him his"), _words("she her hers"), _words("it its")
SPEAKER, SPEAKERS, THEY = _words("i me my"), _words("we us our"), _words("they them their")
RELATIVES = _words("who whom whose which that where")
PRONOUNS = HE | SHE | IT | SPEAKER | SPEAKERS | THEY | RELATIVES
