"""The largest input that is accepted. Anything past these is refused before work starts."""

FILE_BYTES = 1 << 30
UNPACKED_BYTES = 4 << 30
FACIES = 64
INPUT_CURVES = 200
FILE_CURVES = 5000
MANIFEST_BYTES = 256 << 20
