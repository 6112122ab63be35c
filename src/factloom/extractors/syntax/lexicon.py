"""The closed classes of words, and of spaCy's labels, that the rules speak of. Verbs and nouns are lemmas."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


SUBJECTS = _words("nsubj nsubjpass csubj csubjpass")
AUXILIARIES = _words("aux auxpass")
COMPLEMENTS = _words("attr acomp oprd")
OBJECTS = _words("dobj dative") | COMPLEMENTS
PREPOSITIONS = _words("prep agent")
PREPOSITIONAL_OBJECTS = _words("pobj pcomp")
NOMINALS = _words("NOUN PROPN PRON NUM")
PUNCTUATION_TAGS = _words(", . : `` '' -LRB- -RRB- HYPH NFP")
FINITE_TAGS = _words("VBZ VBP VBD MD")

RELATIVE_PRONOUNS = _words("who whom which that")
FIRST_PERSON = _words("i we")
PERSONAL_PRONOUNS = _words("i me my mine myself you your yours yourself he him his she her hers mr mr. mrs mrs. ms ms.")
OCCASIONS = _words("now today tonight tomorrow yesterday")
ARTICLES = _words("a an the")

NOT = _words("not n't n’t nt never")
NOBODY = _words("nobody nothing none noone no-one nowhere neither")
NOT_DENYING = ("not only", "not just", "not least", "not long after", "not long before", "not long ago", "no doubt")
STUBS = _words("wo sha ai")  # no words without their "n't"
# A denial that the tokenizer did not know, and so left in one piece: "dosent", "cna't", "donot", "doesn t".
GARBLED_DENIAL = re.compile(
    r"\w+(?:n[’'`´;]|[an][’'`´;])t|(?:d[oe]+s+e?|did|is|was|were|are|has|have|[cw]ould|should)e?n(?:o?t)?|donot"
)
AFTER_REPLIES = _words("a an the this these it its they i we you my our there sadly sorry unfortunately just only")
EXCEPTING = _words("except excepting excluding unless")
NEVER_PHRASES = ("at no time", "at no point", "under no circumstances", "in no way", "in no case", "by no means")
BOUNDS = _words("more less fewer later earlier sooner longer")  # "no more than" gives a limit
APPROXIMATING = _words("about around roughly approximately nearly almost over under more less than up to at least most")
NEAR_DENIALS = _words("almost nearly hardly barely scarcely rarely seldom falsely")
LIMITING_ADVERBS = NEAR_DENIALS | _words("only sometimes formerly once")

HEDGING_MODALS = _words("may might")
HEDGING_ADVERBS = _words(
    "probably possibly perhaps maybe likely apparently presumably supposedly allegedly reportedly seemingly arguably"
)
HEDGING_VERBS = _words("think believe guess suppose assume suspect reckon expect imagine feel seem appear")
REPORTING_VERBS = HEDGING_VERBS | _words(
    """say tell state claim report announce argue write note add explain declare assert contend maintain insist allege
    admit acknowledge concede confirm indicate suggest show find reveal conclude estimate predict warn complain hold
    mention observe recall remark reply respond comment testify agree stress emphasize point speculate project
    consider determine demonstrate prove rule charge caution disclose promise fear assure inform theorize"""
)
UNCOMMITTED_VERBS = _words("ask wonder hope wish doubt deny pretend dream")
SUPPOSING_VERBS = _words("suppose imagine assume say consider")  # as orders: "Suppose that it leaks"
DISOWNING_ADVERBS = _words("falsely wrongly mistakenly incorrectly erroneously")
CLAIMS = _words("claim rumour rumor myth belief idea notion theory allegation suggestion hope fear assumption report")
FACTIVE_VERBS = _words("know realize realise discover learn notice remember forget regret understand recognize mean")
SURE_ADJECTIVES = _words("true clear sure certain obvious evident sorry afraid glad happy aware")
UNSURE_ADJECTIVES = _words("possible likely probable")

CONDITIONAL_MARKS = _words("if unless provided providing assuming supposing whenever")
CONDITIONAL_PHRASES = ("as long as", "so long as", "in case", "in the event", "on condition", "only if", "even if")
TEMPORAL_MARKS = _words("when once until till before after")  # conditions, except in the past tense
UNREAL_MARKS = _words("whether lest for like")
UNREAL_PHRASES = ("as if", "as though", "so that", "in order")
DISCOURSE_ADVERBS = _words(
    """also however moreover furthermore thus therefore hence nevertheless nonetheless meanwhile indeed instead so
    then yet still too though anyway besides additionally consequently actually unfortunately fortunately please"""
)

# Verbs that say little without an adverbial ("lives in Bern"), or without one after their object ("put it there").
EXTENDED_COPULAS = _words(
    """be live lie stay remain stand sit reside go come get become seem appear look last consist belong depend
    locate situate base occur happen lead result refer serve act deal rely"""
)
COMPLEX_TRANSITIVES = _words("put place set lay bring take send keep turn regard describe treat prevent get leave")
# What is said of a group with these words does not hold of each member.
COLLECTIVE_WORDS = _words(
    """between among together combine combination mix mixture blend merge merger meet marry differ collide share
    total consist comprise compose divide split connect separate compare alike similar same different respectively"""
)
NON_SUBSECTIVE_ADJECTIVES = _words(
    """former fake false alleged so-called supposed potential possible future artificial counterfeit imaginary
    fictional would-be likely unlikely apparent virtual few little other only first last next previous"""
)
