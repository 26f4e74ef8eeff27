.name "locust"
.comment "Four processes that hop round the arena"

# A crew of four copies a body of sixteen bytes far ahead and jumps into the
# copy, every 57 cycles. Each copy breaks what it lands on, and any process that
# runs into one is reported as this player.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 134	# alive + 1
	ld 129, r1	# alive + 1
	st r16, :top

# A crew that moves in step. Each member carries one word of the body.
c0:
	live %0
	fork %:c2
	live %0
	fork %:c1
	ld 96, r2	# body
	ld %0, r3
	ld %0, r16
	zjmp %:body
c1:
	ld 78, r2	# body + 4
	ld %4, r3
	ld %0, r16
	zjmp %:body
c2:
	live %0
	fork %:c3
	ld 52, r2	# body + 8
	ld %8, r3
	ld %0, r16
	zjmp %:body
c3:
	ld 34, r2	# body + 12
	ld %12, r3
	ld %0, r16
	zjmp %:body

body:	sti r2, r3, %437
alive:	live %0
	aff r1
	zjmp %423	# body + 437
