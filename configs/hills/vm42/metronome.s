.name "metronome"
.comment "A crowd that lives in every cycle"

# Attacks nothing. Its 128 processes are out of step with each other and spread
# over four loops, so that one of them lives in the very last cycle unless every
# loop is broken.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 137	# beat + 1
	ld 132, r1	# beat + 1
	st r1, 132	# beat2 + 1
	st r1, 285	# b + 1
	st r1, 285	# b2 + 1
	st r1, 296	# c + 1
	st r1, 296	# c2 + 1
	st r1, 449	# d + 1
	st r1, 449	# d2 + 1
	st r16, :top
	ld %0, r16

# Each fork doubles the processes, and the parent falls a little behind.
g0:	live %0
	fork %:g1
	aff r1
g1:	live %0
	fork %:g2
	st r16, r15
g2:	live %0
	fork %:g3
	xor r16, r16, r16
g3:	live %0
	fork %:g4
	live %0
g4:	live %0
	fork %:part
	aff r1
	aff r1
part:	live %0
	fork %:far
	live %0
	fork %:b
beat:	live %0
beat2:	live %0
	zjmp %:beat
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
b:	live %0
b2:	live %0
	zjmp %:b
far:	live %0
	fork %:d
c:	live %0
c2:	live %0
	zjmp %:c
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
	live %0
d:	live %0
d2:	live %0
	zjmp %:d
