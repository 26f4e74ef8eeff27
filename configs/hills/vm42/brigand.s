.name "brigand"
.comment "A first strike, then the enemy code for its own"

# Bombs the start of its opponent from two outposts, each written by the one
# before. Then it sends processes into the rest of that code, where they sign
# its lives with the wrong number, and breeds at home.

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
# st r16, 459
# st r16, 465
# st r16, 471
# st r16, 476
# st r16, 482
# st r16, 488
# st r16, 494
# st r16, 499
# st r16, 505
# st r16, 511
# zjmp %-487

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 169	# beat + 1
	ld 164, r1	# beat + 1
	st r1, 164	# beat2 + 1
	st r1, 201	# wall + 1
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
	live %0
send_a:	lfork %1854
	st r16, -4	# so that no visitor runs it again
	live %0
send_b:	lfork %1953
	st r16, -4	# send_b - 1
wall:	live %0
	st r1, 223
	st r1, 232
	st r1, 241
	st r1, 250
	st r1, 259
	st r1, 268
	st r1, 277
	st r1, 286
	st r1, 295
	st r1, 304
	st r1, 313
	st r1, 322
	st r1, 331
	st r1, 340
	st r1, 349
	st r1, 358
	st r1, 367
	st r1, 376
	st r1, 385
	st r1, 394
	st r1, 403
	st r1, 412
	st r1, 421
	st r1, 430
	st r1, 439
	st r1, 448
	st r1, 457
	st r1, 466
	st r1, 475
	st r1, 484
	st r1, 493
	st r1, 502
	st r1, 511
	zjmp %:wall

# Padding, which puts the last stores further forward.
	live %0
	st r16, r16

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
	ld %57675777, r2
	ld %-888967152, r3
	ld %30475120, r4
	ld %268556035, r5
	ld %1880097244, r6
	ld %57675777, r7
	ld %-503091184, r8
	ld %31982448, r9
	ld %268561923, r10
	ld %1880097267, r11
	ld %57675777, r12
	ld %-117215216, r13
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
