.name "cuckoo"
.comment "Lays its processes in the other nest"

# Most champions begin by copying r1 into their lives. This one forks into the
# start of its opponent three times, so that those lives are signed with its own
# number. A crowd lives at home.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 154	# beat + 1
	ld 149, r1	# beat + 1
	st r1, 149	# beat2 + 1
	st r16, :top
	ld %0, r16
	live %0
send_a:	lfork %2016
	st r16, -4	# so that no visitor runs it again
	live %0
	fork %:g0
	live %0
send_b:	lfork %1995
	st r16, -4	# send_b - 1
	live %0
send_c:	lfork %1982
	st r16, -4	# send_c - 1
	zjmp %:beat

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
	fork %:g5
	aff r1
	aff r1
g5:	live %0
	fork %:beat
	live %0
beat:	live %0
beat2:	live %0
	zjmp %:beat
