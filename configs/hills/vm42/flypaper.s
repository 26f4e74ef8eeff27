.name "flypaper"
.comment "Traps that make strays live for it"

# Lays a row of traps behind its code, and keeps them in repair. A process that
# drifts in from a broken opponent, with its carry set, stays there and reports
# this player for the rest of the battle.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 311	# beat + 1
	ld 306, r1	# beat + 1
	st r1, 306	# beat2 + 1
	st r1, 47	# lay + 1
	st r16, :top
	live %0
	ld %0, r16
	fork %:g0
	ld %1, r2	# ends in the opcode of live
	ld %167770880, r3	# zjmp %-5
	ld %0, r16

# Each trap is a signed live and a jump back to it.
lay:	live %0
	st r2, -340
	st r1, -341
	st r3, -342
	st r2, -329
	st r1, -330
	st r3, -331
	st r2, -318
	st r1, -319
	st r3, -320
	st r2, -307
	st r1, -308
	st r3, -309
	st r2, -296
	st r1, -297
	st r3, -298
	st r2, -285
	st r1, -286
	st r3, -287
	st r2, -274
	st r1, -275
	st r3, -276
	st r2, -263
	st r1, -264
	st r3, -265
	st r2, -252
	st r1, -253
	st r3, -254
	st r2, -241
	st r1, -242
	st r3, -243
	st r2, -230
	st r1, -231
	st r3, -232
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
