.name "dart"
.comment "Two processes that leave after one fork"

# The smallest crew that can carry a live. Two processes copy a body of 23 bytes
# and jump into the copy, so they are among the opponent before its second fork
# is over.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 131	# alive + 1
	ld 126, r1	# alive + 1
	st r16, :top
	live %0
	fork %:second

# Each of the two carries three words of the body, and where they go.
first:
	ld 92, r2	# body
	ld %379, r6
	ld 88, r3	# body + 8
	ld %382, r7
	ld 84, r4	# body + 16
	ld %385, r8
	ld %0, r16
	zjmp %:body
second:
	ld 50, r2	# body + 4
	ld %383, r6
	ld 46, r3	# body + 12
	ld %386, r7
	ld 42, r4	# body + 20
	ld %389, r8
	ld %0, r16
	zjmp %:body

body:	sti r2, r6, r16
	sti r3, r7, r16
	sti r4, r8, r16
alive:	live %0
	zjmp %359	# body + 379
