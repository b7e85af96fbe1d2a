# Three robots without ROS, behind a base station on a serial port. Copy it, and see docs/robots.md.
# vsss3.yaml lists the keys that are not about the radio.
format: 1
pitch: vsss3
camera: {address: 224.5.23.2, port: 10015, red: yellow}

drive: serial  # Or udp.
wheels_time_out: false  # Make each robot stop by itself 0.2 s after its last packet, and then write true.
radio:
  address: /dev/serial/by-id/YOUR-BASE-STATION
  baud: 115200
  packet: [0xAA, id: uint8, left: int16, right: int16, checksum: xor8]
  scale: 1000

robots:
  red_0: {id: 0, radio_id: 1}
  red_1: {id: 1, radio_id: 2}
  red_2: {id: 2, radio_id: 3}
  blue_0: {id: 0}
  blue_1: {id: 1}
  blue_2: {id: 2}

# KEYS, with their defaults in brackets.
#   radio.address: a serial device, or for udp ADDRESS:PORT. A name in /dev/serial/by-id survives unplugging.
#   radio.baud (115200): with 8 data bits, no parity and 1 stop bit.
#   radio.packet: its parts, in order. Each robot gets a packet of its own, unless there is an inner list.
#       0xAA             a byte
#       left: int16      a value, as int8, uint8, int16, uint16, int32, uint32 or float32
#       "<{id},{left}>"  text, in which a value is a whole decimal number. The packet may be one such text.
#       checksum: crc8   of the bytes before it: sum8, xor8, crc8 (polynomial 0x07), crc8_maxim, crc16_ccitt (from
#                        0xFFFF), crc16_xmodem, crc16_modbus or crc32
#       [...]            parts that repeat for each robot, by rising radio_id: [0xFF, [left: int8, right: int8], 0x0A]
#     The values are id, kick, dribble (0 or 1), and one of these sets:
#       left, right                                           the rims' speeds
#       left_size, left_reverse, right_size, right_reverse    the same without a sign, and 1 for backwards
#       linear, angular                                       the forward speed, and the anticlockwise spin
#   radio.scale: the number that stands for 1 m/s. For PWM, it is full power over the top speed.
#   radio.turn_scale, .kick_scale (1000, 10): the numbers that stand for a spin of 1 rad/s and a kick of 1 m/s.
#   radio.zero (0): what is added to left, right, linear and angular, such as 127 for a uint8.
#   radio.byte_order (little): or big.
#   radio.checksum_from (0): how many of the packet's first bytes the checksum leaves out.
#   robots.NAME.radio_id (0): its id in the packets.
#   robots.NAME.address (radio.address): its own station, as for a robot with Wi-Fi.
