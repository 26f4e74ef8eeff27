.name "flypaper"
.comment "Traps that make strays live for it"

# Lays a row of traps behind its code, and keeps them in repair. A process that
# drifts in from a broken opponent, with its carry set, stays there and reports
# this player for the rest of the battle.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 304
	ld 299, r1
	st r1, 299
	st r1, 40
	st r16, :top
	live %0
	ld %0, r16
	fork %:g0
	ld %1, r2	# ends in the opcode of live
	ld %167770888, r3	# zjmp %-5

# Each trap is a signed live and a jump back to it.
lay:	live %0
	st r2, -333
	st r1, -334
	st r3, -335
	st r2, -322
	st r1, -323
	st r3, -324
	st r2, -311
	st r1, -312
	st r3, -313
	st r2, -300
	st r1, -301
	st r3, -302
	st r2, -289
	st r1, -290
	st r3, -291
	st r2, -278
	st r1, -279
	st r3, -280
	st r2, -267
	st r1, -268
	st r3, -269
	st r2, -256
	st r1, -257
	st r3, -258
	st r2, -245
	st r1, -246
	st r3, -247
	st r2, -234
	st r1, -235
	st r3, -236
	st r2, -223
	st r1, -224
	st r3, -225
	zjmp %:lay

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
