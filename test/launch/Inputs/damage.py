"""usage: damage.py OFFSET VALUE < CODE_OBJECT > CODE_OBJECT

Sets a 32-bit field in the header of the last table.
"""

import struct
import sys

START = b"HCPT" + struct.pack("<I", 1)

image = bytearray(sys.stdin.buffer.read())
struct.pack_into("<I", image, image.rindex(START) + int(sys.argv[1]), int(sys.argv[2]))
sys.stdout.buffer.write(image)
