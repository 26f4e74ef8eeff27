.name "roller"
.comment "Eight processes that pave the arena"

# A crew of eight lays four copies of its body ahead of itself, and jumps into
# the furthest. The narrow gaps that it leaves hold no loop, and it leaves its
# own lives everywhere.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 260	# alive + 1
	ld 255, r1	# alive + 1
	st r16, :top

# A crew that moves in step. Each member carries one word of the body.
c0:
	live %0
	fork %:c4
	live %0
	fork %:c2
	live %0
	fork %:c1
	ld 208, r2	# body
	ld %0, r3
	ld %0, r16
	zjmp %:body
c1:
	ld 190, r2	# body + 4
	ld %4, r3
	ld %0, r16
	zjmp %:body
c2:
	live %0
	fork %:c3
	ld 164, r2	# body + 8
	ld %8, r3
	ld %0, r16
	zjmp %:body
c3:
	ld 146, r2	# body + 12
	ld %12, r3
	ld %0, r16
	zjmp %:body
c4:
	live %0
	fork %:c6
	live %0
	fork %:c5
	ld 112, r2	# body + 16
	ld %16, r3
	ld %0, r16
	zjmp %:body
c5:
	ld 94, r2	# body + 20
	ld %20, r3
	ld %0, r16
	zjmp %:body
c6:
	live %0
	fork %:c7
	ld 68, r2	# body + 24
	ld %24, r3
	ld %0, r16
	zjmp %:body
c7:
	ld 50, r2	# body + 28
	ld %28, r3
	ld %0, r16
	zjmp %:body

body:	sti r2, r3, %200
	sti r2, r3, %144
alive:	live %0
	sti r2, r3, %83
	sti r2, r3, %27
	zjmp %171	# body + 200
