"""Numbers and units of measure and of money, and the ways in which people write them."""

from typing import NamedTuple


class Unit(NamedTuple):
    kind: str
    size: float  # in the kind's first unit
    spellings: str


UNITS = {
    "meter": Unit("length", 1, "m meters metre metres"),
    "centimeter": Unit("length", 0.01, "cm cms centimeters centimetre centimetres"),
    "millimeter": Unit("length", 0.001, "mm millimeters millimetre millimetres"),
    "kilometer": Unit("length", 1000, "km kms kilometers kilometre kilometres"),
    "inch": Unit("length", 0.0254, "in inches \" ''"),
    "foot": Unit("length", 0.3048, "ft feet '"),
    "yard": Unit("length", 0.9144, "yd yds yards"),
    "mile": Unit("length", 1609.344, "miles"),
    "gram": Unit("weight", 1, "grams gm gms"),  # 4G is no weight
    "kilogram": Unit("weight", 1000, "kg kgs kilo kilos kilograms"),
    "ounce": Unit("weight", 28.3495, "oz ounces"),
    "lb": Unit("weight", 453.592, "lbs pound pounds"),
    "sec": Unit("duration", 1, "secs second seconds"),
    "minute": Unit("duration", 60, "min mins minutes"),
    "hour": Unit("duration", 3600, "hr hrs hours"),
    "day": Unit("duration", 86400, "days"),
    "week": Unit("duration", 7 * 86400, "wk wks weeks"),
    "month": Unit("duration", 30.4 * 86400, "months"),
    "year": Unit("duration", 365 * 86400, "yr yrs years"),
    "liter": Unit("volume", 1, "liters litre litres"),
    "milliliter": Unit("volume", 0.001, "ml milliliters"),
    "gallon": Unit("volume", 3.785, "gal gallons"),
    "gigabyte": Unit("data", 1, "gb gbs gig gigs gigabytes"),
    "megabyte": Unit("data", 0.001, "mb megabytes"),
    "terabyte": Unit("data", 1000, "tb terabytes"),
    "volt": Unit("voltage", 1, "v volts"),
    "watt": Unit("power", 1, "watts"),
    "mah": Unit("charge", 1, ""),
    "%": Unit("share", 1, "percent"),
}
UNIT_NAMES = {spelling: name for name, unit in UNITS.items() for spelling in [name, *unit.spellings.split()]}
CURRENCIES = {
    **dict.fromkeys(["$", "dollar", "dollars", "usd", "bucks"], "$"),
    **dict.fromkeys(["€", "euro", "euros", "eur"], "€"),
    **dict.fromkeys(["£", "gbp"], "£"),
    **dict.fromkeys(["₹", "rs", "inr", "rupee", "rupees"], "₹"),
}

_COUNTS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty"""
_RANKS = "zeroth first second third fourth fifth sixth seventh eighth ninth tenth"
COUNTS, RANKS = ({word: number for number, word in enumerate(words.split())} for words in (_COUNTS, _RANKS))
SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}  # as powers of ten
