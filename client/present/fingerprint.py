"""A table's fingerprint as words, which are the same in every language so that all can compare."""

WORDS = """
admiral alarm album alibi amigo anaconda arena atlas atom avocado bamboo banana banjo bank bazaar
bikini bingo bravo cactus canal canoe casino cobra comet delta diesel disco doctor domino dragon
echo fiesta film flamingo forum gala garage gorilla guitar harpoon helicopter hockey hotel iceberg
igloo iguana jaguar jazz judo kangaroo karate kayak ketchup kimono kiosk kiwi koala lagoon laser
lava lemon llama lotus magnet mango marathon medal melon metro mosaic motor museum neon ninja oasis
ocean olive omega opera orbit panda papaya park pasta pelican piano picnic pilot pirate pizza planet
poker polka pony puma pyramid radar radio robot rodeo safari salad salsa sauna sofa sport sultan
sushi tango taxi tennis tiger tomato tornado totem tractor tsunami tunnel vanilla video violin
virus volcano yacht yeti yoga zebra zigzag
""".split()  # noqa: SIM905
SPOKEN = 6
"""Six of 128 words are 42 bits."""


def spoken(fingerprint: bytes) -> str:
    return " ".join(WORDS[byte % len(WORDS)] for byte in fingerprint[:SPOKEN])
