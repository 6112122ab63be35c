import pytest

import factloom
from factloom.text.language import is_english


@pytest.mark.parametrize(
    "texts",
    [
        ("¿Tiene piscina?", "Sí"),
        ("Does it work in Peru?", "si funciona con planes del pais"),
        ("Is there parking?", "Nein"),
        ("Gibt es Parkplätze?", "Kostenlos."),
        ("Les animaux sont-ils admis ?", "Non."),
        ("A che ora apre la piscina?", "Alle 7."),
        ("Tem estacionamento?", "Não temos."),
        ("Is er een zwembad?", "Het is gratis."),
        ("Czy jest basen?", "Tak."),
        ("Есть ли бассейн?", "Да"),
        ("Is there a pool?", "はい、あります"),
        ("EL HOTEL TIENE UNA PISCINA",),
    ],
)
def test_other_languages(texts):
    assert not is_english(*texts)


@pytest.mark.parametrize(
    "texts",
    [
        ("Size?", "OD"),
        ("WH-1000XM4?", "Yes"),
        ("doesnt werk wit samsng galaxi", "ya"),
        ("Location?", "Plaza de la Constitución, Los Angeles"),
        ("Which city?", "El Paso"),
        ("Café?", "Crème brûlée and à la carte dishes"),
        ("Impedance?", "8 Ω, 10 μF"),
        ("What does 東京 mean?", "Tokyo"),
        ("Units?", "SI"),
        ("Sim size?", "Nano"),
        ("Which card?", "sim card"),
        ("Pets?", "👍"),
        ("", ""),
    ],
)
def test_short_odd_english_is_kept(texts):
    assert is_english(*texts)


def test_another_language_gives_no_facts_at_any_confidence():
    assert factloom.extract("¿El hotel tiene piscina?", "Sí, la piscina abre a las 7.", min_confidence=0) == []


def test_an_accented_name_is_english_and_a_short_foreign_answer_is_not():
    assert is_english("Chef?", "José García")
    assert not is_english("Is there a pool?", "La piscina está abierta")
