"""The closed classes of words, and of spaCy's labels, that the rules speak of. Verbs and nouns are lemmas."""

import re

from factloom.text.words import word_set

SUBJECTS = word_set("nsubj nsubjpass csubj csubjpass")
AUXILIARIES = word_set("aux auxpass")
COMPLEMENTS = word_set("attr acomp oprd")
OBJECTS = word_set("dobj dative") | COMPLEMENTS
PREPOSITIONS = word_set("prep agent")
PREPOSITIONAL_OBJECTS = word_set("pobj pcomp")
NOMINALS = word_set("NOUN PROPN PRON NUM")
PUNCTUATION_TAGS = word_set(", . : `` '' -LRB- -RRB- HYPH NFP")
FINITE_TAGS = word_set("VBZ VBP VBD MD")

RELATIVE_PRONOUNS = word_set("who whom which that")
FIRST_PERSON = word_set("i we")
PERSONAL_PRONOUNS = word_set(
    "i me my mine myself you your yours yourself he him his she her hers mr mr. mrs mrs. ms ms."
)
OCCASIONS = word_set("now today tonight tomorrow yesterday")
ARTICLES = word_set("a an the")

NOT = word_set("not n't n’t nt never")
NOBODY = word_set("nobody nothing none noone no-one nowhere neither")
NOT_DENYING = ("not only", "not just", "not least", "not long after", "not long before", "not long ago", "no doubt")
STUBS = word_set("wo sha ai")  # no words without their "n't"
# A denial that the tokenizer did not know, and so left in one piece: "dosent", "cna't", "donot", "doesn t".
GARBLED_DENIAL = re.compile(
    r"\w+(?:n[’'`´;]|[an][’'`´;])t|(?:d[oe]+s+e?|did|is|was|were|are|has|have|[cw]ould|should)e?n(?:o?t)?|donot"
)
AFTER_REPLIES = word_set("a an the this these it its they i we you my our there sadly sorry unfortunately just only")
EXCEPTING = word_set("except excepting excluding unless")
NEVER_PHRASES = ("at no time", "at no point", "under no circumstances", "in no way", "in no case", "by no means")
BOUNDS = word_set("more less fewer later earlier sooner longer")  # "no more than" gives a limit
APPROXIMATING = word_set(
    "about around roughly approximately nearly almost over under more less than up to at least most"
)
NEAR_DENIALS = word_set("almost nearly hardly barely scarcely rarely seldom falsely")
LIMITING_ADVERBS = NEAR_DENIALS | word_set("only sometimes formerly once")

HEDGING_MODALS = word_set("may might")
HEDGING_ADVERBS = word_set(
    "probably possibly perhaps maybe likely apparently presumably supposedly allegedly reportedly seemingly arguably"
)
HEDGING_VERBS = word_set("think believe guess suppose assume suspect reckon expect imagine feel seem appear")
REPORTING_VERBS = HEDGING_VERBS | word_set(
    """say tell state claim report announce argue write note add explain declare assert contend maintain insist allege
    admit acknowledge concede confirm indicate suggest show find reveal conclude estimate predict warn complain hold
    mention observe recall remark reply respond comment testify agree stress emphasize point speculate project
    consider determine demonstrate prove rule charge caution disclose promise fear assure inform theorize"""
)
UNCOMMITTED_VERBS = word_set("ask wonder hope wish doubt deny pretend dream")
SUPPOSING_VERBS = word_set("suppose imagine assume say consider")  # as orders: "Suppose that it leaks"
DISOWNING_ADVERBS = word_set("falsely wrongly mistakenly incorrectly erroneously")
CLAIMS = word_set("claim rumour rumor myth belief idea notion theory allegation suggestion hope fear assumption report")
FACTIVE_VERBS = word_set("know realize realise discover learn notice remember forget regret understand recognize mean")
SURE_ADJECTIVES = word_set("true clear sure certain obvious evident sorry afraid glad happy aware")
UNSURE_ADJECTIVES = word_set("possible likely probable")

CONDITIONAL_MARKS = word_set("if unless provided providing assuming supposing whenever")
CONDITIONAL_PHRASES = ("as long as", "so long as", "in case", "in the event", "on condition", "only if", "even if")
TEMPORAL_MARKS = word_set("when once until till before after")  # conditions, except in the past tense
UNREAL_MARKS = word_set("whether lest for like")
UNREAL_PHRASES = ("as if", "as though", "so that", "in order")
DISCOURSE_ADVERBS = word_set(
    """also however moreover furthermore thus therefore hence nevertheless nonetheless meanwhile indeed instead so
    then yet still too though anyway besides additionally consequently actually unfortunately fortunately please"""
)

# Verbs that say little without an adverbial ("lives in Bern"), or without one after their object ("put it there").
EXTENDED_COPULAS = word_set(
    """be live lie stay remain stand sit reside go come get become seem appear look last consist belong depend
    locate situate base occur happen lead result refer serve act deal rely"""
)
COMPLEX_TRANSITIVES = word_set("put place set lay bring take send keep turn regard describe treat prevent get leave")
# What is said of a group with these words does not hold of each member.
COLLECTIVE_WORDS = word_set(
    """between among together combine combination mix mixture blend merge merger meet marry differ collide share
    total consist comprise compose divide split connect separate compare alike similar same different respectively"""
)
NON_SUBSECTIVE_ADJECTIVES = word_set(
    """former fake false alleged so-called supposed potential possible future artificial counterfeit imaginary
    fictional would-be likely unlikely apparent virtual few little other only first last next previous"""
)
