"""The commonest words of English, those of other languages in Latin script, and those that end a firm's name."""

from factloom.text.words import word_set

ENGLISH = word_set(
    "the and you your it its this that these those they them their there with from what when where which who why how",
    "does did doesn don doesnt dont didn isn cannot can could would should has had been were are not yes yep yeah nope",
    "any if or but about only out up our than then very just all some much many more work works fit fits use used",
    "need get comes one two other each both into after before please thanks thank sorry know think made long size",
    "inch inches feet open free included available same new good well yet still off",
)
SHARED = word_set("a an i is in on at to of for no do so as by my me we he be was will have also am her us come may")
LOANWORDS = word_set(
    "café cafés décor résumé entrée entrées fiancé fiancée naïve façade crème purée sauté jalapeño cliché à",
    "brûlée crêpe crêpes château rosé piña açaí appliqué ombré lamé crudités soufflé",
)
FOREIGN_YES_NO = word_set("sí sì oui ja nein nei nej não nao nie evet hayır kyllä igen tidak không hapana")
FOREIGN = FOREIGN_YES_NO | word_set(
    # Spanish and Catalan
    "el la los las un una de del que y en es por para con se su sus lo al si como pero muy hay esta este esto tiene",
    "tienen puede puedo pueden sirve funciona viene trae cual cuanto cuando donde hola gracias desde hasta tambien",
    "incluye incluido gratis gratuito todos hora horas abre precio amb els",
    # Portuguese
    "um uma da das dos na nas nos em ao ou com mais tem pode posso qual quanto quando onde voce obrigado seu sua",
    # French
    "le les des du une et est sont je tu il elle nous vous ils ce cette ces qui ne pas avec dans sur au aux votre vos",
    "notre mais quel quelle quels combien peut puis merci bonjour heures heure gratuit ouvert ouvre inclus sans",
    # Italian
    "di che gli della delle dei nel nella alla alle dalle sono una uno quanto dove posso anche questo questa grazie",
    "ci ore costa aperto apre incluso",
    # German
    "der das den dem ein eine einen einem und ist sind nicht kein keine ich sie wir mit von zu zum zur auf bei aus im",
    "oder aber auch nur wie wo wann welche gibt kann haben wird werden darf bis uhr bitte danke kostenlos kostet",
    "vorhanden erlaubt",
    # Dutch and Afrikaans
    "het een niet geen ik jij wij zijn er te op voor naar ook maar wat waar hoe wanneer kan heeft hebben wordt uur",
    # Swedish, Danish and Norwegian
    "och og att det som inte ikke jag jeg vi har av af til fra finns finnes vad hvad hva hur hvor hvordan ett eller",
    # Polish, Czech, Slovak and Croatian
    "czy jest tak jak od dla lub ale oraz gdzie kiedy ile jsou jste nebo kde kdy ano li za ima nije koliko",
    # Romanian, Hungarian and Finnish
    "pentru cu nu sunt unde az egy nem hogy vagy mikor onko ei ovat voi voiko kuinka milloin klo",
    # Turkish
    "ve bir bu ile mi var yok kadar nerede nedir saat",
    # Indonesian, Malay, Tagalog and Swahili
    "yang dan ini itu ada apa apakah untuk dengan dari bisa kami anda saya berapa ang ng mga po ba ay kwa ndiyo kuna",
)
LEGAL_FORMS = word_set("inc incorporated corp corporation co company ltd limited llc plc gmbh ag sa nv lp llp")
