"""The types of mention, and the closed classes of words by which mentions are told."""

from factloom.text.words import word_set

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
        word_set("""university college school institute polytechnic conservatory conservatoire seminary gymnasium lyceum
        lycée université universität universidad universidade università universiteit universitat école ecole hochschule
        technion politecnico institut instituto istituto mit caltech ucla eth epfl harvard yale stanford sorbonne"""),
        SCHOOL,
    ),
    **dict.fromkeys(
        word_set("""academy society association laboratory laboratories lab labs center centre hospital clinic museum
        observatory company corporation corp inc ltd llc group bank foundation council committee commission agency
        ministry department faculty party union institution institutes organization organisation office bureau survey
        army navy club federation library orchestra board service"""),
        ORGANIZATION,
    ),
    **dict.fromkeys(
        word_set("award awards prize prizes medal prix preis premio order fellowship scholarship trophy padma"), AWARD
    ),
}
CAMPUSED = word_set("California Texas Illinois Carolina Wisconsin Massachusetts Maryland Colorado Nevada York Missouri")
NAME_PARTICLES = word_set(
    "de del della der den des di da do dos du van von la le bin ibn al el y zu für degli ten ter &"
)
TITLES = word_set(
    """mr mrs ms miss dr dr. mr. mrs. ms. prof prof. sir dame professor professors professorship emeritus emerita
    lecturer reader director president chairman chairwoman chair ceo founder co-founder dean rector provost chancellor
    member head chief officer executive vice senior associate assistant adjunct visiting distinguished honorary manager
    scientist researcher editor secretary minister senator governor mayor captain coach bachelor master doctor phd ph.d.
    ph.d b.a. m.a. b.s. m.s. b.sc. m.sc. ba ma bs ms bsc msc mba md m.d. dphil jd j.d. llb ll.b. knight commander
    companion fellow"""
)
FEMALE_NOUNS = word_set("mother wife daughter sister aunt grandmother granddaughter niece widow girlfriend")
MALE_NOUNS = word_set("father husband son brother uncle grandfather grandson nephew widower boyfriend")
KIN = (
    FEMALE_NOUNS | MALE_NOUNS | word_set("parent child spouse partner cousin sibling friend colleague advisor adviser")
)

HE, SHE, IT = word_set("he him his"), word_set("she her hers"), word_set("it its")
SPEAKER, SPEAKERS, THEY = word_set("i me my"), word_set("we us our"), word_set("they them their")
RELATIVES = word_set("who whom whose which that where")
PRONOUNS = HE | SHE | IT | SPEAKER | SPEAKERS | THEY | RELATIVES

# How a text says that the topic has something, or lacks it.
OFFERING = word_set(
    "have offer provide allow permit accept serve include feature welcome bring request use enjoy locate find situate"
)
PRESENT = word_set("available free complimentary open welcome possible present onsite on-site included allowed ok fine")
ABSENT = word_set("unavailable prohibit forbid ban lack disallow prohibited forbidden banned")
ON_TERMS = word_set("free complimentary include included open")  # what is "not free" is still there
WHEREVER = word_set("site onsite on-site guest hotel property place location premise establishment house inn us here")
