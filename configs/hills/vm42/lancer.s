.name "lancer"
.comment "Strikes before the first fork is over"

# A fork takes 800 cycles, and most champions begin with one. This one spends
# the time building two outposts, each written by the one before, from which it
# bombs the first hundred bytes of its opponent. Then it comes home to breed
# behind a wall.

# A store reaches only 511 bytes, and the opponent begins at 2048. So this
# champion writes new code as far ahead as it can, jumps there, and has that
# outpost write the next. A register holds four bytes, so the code travels as
# large numbers: each comment says which instructions the four bytes end up in,
# and where the first of those begins. Addresses count from this champion's start.

# The first outpost, at 1085, writes the second:
# st r2, 510
# st r3, 509
# st r4, 508
# st r5, 507
# st r6, 506
# st r7, 505
# st r8, 504
# st r9, 503
# st r10, 502
# st r11, 501
# st r12, 500
# st r13, 499
# st r14, 498
# st r15, 497
# zjmp %440
# zjmp %-479

# The second, at 1595, drops ten bombs. It then jumps to the last line of the
# first, and that to the last line of this file:
# st r1, 455
# st r1, 461
# st r1, 467
# st r1, 474
# st r1, 480
# st r1, 486
# st r1, 492
# st r1, 499
# st r1, 505
# st r1, 511
# zjmp %-487

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 169	# beat + 1
	ld 164, r1	# beat + 1
	st r1, 164	# beat2 + 1
	st r1, 175	# wall + 1
	st r16, :top	# r16 is 0, so this wipes out the first store

# The first outpost is loaded into the registers, and put0 stores it. There are
# too few registers for all of it, so that happens in turns.
load0:
	ld %57672193, r2	# spells the start of "st r2, 510", at 1085
	ld %-33329149, r3	# spells the end of "st r2, 510" and the start of "st r3, 509", at 1085
	ld %33358704, r4	# spells the end of "st r3, 509" and the start of "st r4, 508", at 1090
	ld %67238915, r5	# spells the end of "st r4, 508" and the start of "st r5, 507", at 1095
	ld %1879376379, r6	# spells the end of "st r5, 507", at 1100
	ld %57673217, r7	# spells the start of "st r6, 506", at 1105
	ld %-100438009, r8	# spells the end of "st r6, 506" and the start of "st r7, 505", at 1105
	ld %33096560, r9	# spells the end of "st r7, 505" and the start of "st r8, 504", at 1110
	ld %134346755, r10	# spells the end of "st r8, 504" and the start of "st r9, 503", at 1115
	ld %1879638519, r11	# spells the end of "st r9, 503", at 1120
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %:put0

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
	fork %:beat
	aff r1
	aff r1
beat:	live %0	# the crowd ends up here, and reports this player
beat2:	live %0
	zjmp %:beat

home:	live %0
	fork %:g0	# the child breeds, and the parent goes on

# A wall in front wipes out whatever is built there.
wall:	live %0
	st r16, 245
	st r16, 252
	st r16, 259
	st r16, 266
	st r16, 273
	st r16, 280
	st r16, 287
	st r16, 294
	st r16, 301
	st r16, 308
	st r16, 315
	st r16, 322
	st r16, 329
	st r16, 336
	st r16, 343
	st r16, 350
	st r16, 357
	st r16, 364
	st r16, 371
	st r16, 378
	st r16, 385
	st r16, 392
	st r16, 399
	st r16, 406
	st r16, 413
	st r16, 420
	st r16, 427
	st r16, 434
	st r16, 441
	st r16, 448
	st r16, 455
	st r16, 462
	st r16, 469
	st r16, 476
	st r16, 483
	st r16, 490
	st r16, 497
	st r16, 504
	st r16, 511
	zjmp %:wall

# Padding, which puts the last stores further forward.
	live %0

# The next turn: more of the first outpost, which put1 stores.
load1:
	ld %57674241, r2	# spells the start of "st r10, 502", at 1125
	ld %-167546869, r3	# spells the end of "st r10, 502" and the start of "st r11, 501", at 1125
	ld %32834416, r4	# spells the end of "st r11, 501" and the start of "st r12, 500", at 1130
	ld %201454595, r5	# spells the end of "st r12, 500" and the start of "st r13, 499", at 1135
	ld %1879900659, r6	# spells the end of "st r13, 499", at 1140
	ld %57675265, r7	# spells the start of "st r14, 498", at 1145
	ld %-234655729, r8	# spells the end of "st r14, 498" and the start of "st r15, 497", at 1145
	ld %32573697, r9	# spells the end of "st r15, 497" and the start of "zjmp %440", at 1150
	ld %-1207304671, r10	# spells the end of "zjmp %440" and "zjmp %-479", at 1155
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %:put1

# What the process carries there in its registers: the second outpost.
pack:
	ld %57671937, r2	# spells the start of "st r1, 455", at 1595
	ld %-956076031, r3	# spells the end of "st r1, 455" and the start of "st r1, 461", at 1595
	ld %30212976, r4	# spells the end of "st r1, 461" and the start of "st r1, 467", at 1600
	ld %16896771, r5	# spells the end of "st r1, 467" and the start of "st r1, 474", at 1605
	ld %1879114202, r6	# spells the end of "st r1, 474", at 1610
	ld %57671937, r7	# spells the start of "st r1, 480", at 1615
	ld %-536645631, r8	# spells the end of "st r1, 480" and the start of "st r1, 486", at 1615
	ld %31851376, r9	# spells the end of "st r1, 486" and the start of "st r1, 492", at 1620
	ld %16903171, r10	# spells the end of "st r1, 492" and the start of "st r1, 499", at 1625
	ld %1879114227, r11	# spells the end of "st r1, 499", at 1630
	ld %57671937, r12	# spells the start of "st r1, 505", at 1635
	ld %-117215231, r13	# spells the end of "st r1, 505" and the start of "st r1, 511", at 1635
	ld %33491454, r14	# spells the end of "st r1, 511" and the start of "zjmp %-487", at 1640
	ld %419430400, r15	# spells the end of "zjmp %-487", at 1645
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %510	# to the first outpost, at 1085

# These stores come last, to reach furthest. A store is five bytes long and writes
# four, so a distance that falls by one puts the words end to end.
put0:
	st r2, 507	# this row writes bytes 1085 to 1124
	st r3, 506
	st r4, 505
	st r5, 504
	st r6, 503
	st r7, 502
	st r8, 501
	st r9, 500
	st r10, 499
	st r11, 498
	zjmp %:load1
put1:
	st r2, 494	# this row writes bytes 1125 to 1160
	st r3, 493
	st r4, 492
	st r5, 491
	st r6, 490
	st r7, 489
	st r8, 488
	st r9, 487
	st r10, 486
	zjmp %:pack
	zjmp %:home	# the way back
