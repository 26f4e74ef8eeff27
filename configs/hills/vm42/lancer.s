.name "lancer"
.comment "Strikes before the first fork is over"

# A fork takes 800 cycles, and most champions begin with one. This one spends
# the time building two outposts, each written by the one before, from which it
# bombs the first hundred bytes of its opponent. Then it comes home to breed
# behind a wall.

# The first outpost, at 1085:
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

# The second, at 1595:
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
	st r16, :top

# The words of the first outpost.
load0:
	ld %57672193, r2
	ld %-33329149, r3
	ld %33358704, r4
	ld %67238915, r5
	ld %1879376379, r6
	ld %57673217, r7
	ld %-100438009, r8
	ld %33096560, r9
	ld %134346755, r10
	ld %1879638519, r11
	ld %0, r16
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
beat:	live %0
beat2:	live %0
	zjmp %:beat

home:	live %0
	fork %:g0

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

load1:
	ld %57674241, r2
	ld %-167546869, r3
	ld %32834416, r4
	ld %201454595, r5
	ld %1879900659, r6
	ld %57675265, r7
	ld %-234655729, r8
	ld %32573697, r9
	ld %-1207304671, r10
	ld %0, r16
	zjmp %:put1

# What the process carries there in its registers.
pack:
	ld %57671937, r2
	ld %-956076031, r3
	ld %30212976, r4
	ld %16896771, r5
	ld %1879114202, r6
	ld %57671937, r7
	ld %-536645631, r8
	ld %31851376, r9
	ld %16903171, r10
	ld %1879114227, r11
	ld %57671937, r12
	ld %-117215231, r13
	ld %33491454, r14
	ld %419430400, r15
	ld %0, r16
	zjmp %510

# These stores come last, to reach furthest.
put0:
	st r2, 507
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
	st r2, 494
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
