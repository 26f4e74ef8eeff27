.name "sapper"
.comment "Digs in next door"

# Never forks. Three outposts, each written by the one before, carry a bomber to
# just behind the opponent, which then fills that code with this number at three
# fronts.

# The first outpost, at 995:
# st r11, 505
# st r12, 504
# st r13, 503
# st r15, 502
# ld %1879376374, r15
# st r15, 494
# ld %57673217, r15
# st r15, 486
# ld %-184324089, r15
# st r15, 478
# ld %32768880, r15
# st r15, 470
# ld %134345475, r15
# st r15, 462
# ld %1879638514, r15
# st r15, 454
# ld %57671937, r15
# st r15, 446
# ld %-251432950, r15
# st r15, 438
# ld %32508161, r15
# st r15, 430
# ld %-905969664, r15
# st r15, 422
# xor r15, r15, r15
# zjmp %360

# The second, at 1500:
# st r2, 505
# st r3, 504
# st r4, 503
# st r5, 502
# st r6, 501
# st r7, 500
# st r8, 499
# st r9, 498
# st r1, 497
# st r10, 496
# zjmp %458

# The third, at 2008:
# dig: sti r1, r15, %41
# sti r1, r15, %189
# sti r1, r15, %337
# add r15, r14, r15
# xor r16, r16, r16
# live %0 (r1 is stored here)
# zjmp %:dig

# The words of the first outpost.
load0:
	ld %57674497, r2
	ld %-117215220, r3
	ld %33031024, r4
	ld %218232579, r5
	ld %1880031734, r6
	ld %43020293, r7
	ld %32902915, r8
	ld %1880031726, r9
	ld %42992496, r10
	ld %100732675, r11
	ld %1880031718, r12
	ld %43054339, r13
	ld %1879510787, r14
	ld %0, r16
	zjmp %:put0

# Padding, which puts the stores further forward.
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
	aff r1
	aff r1

load1:
	ld %1880031710, r2
	ld %42992116, r3
	ld %57675523, r4
	ld %1880031702, r5
	ld %42993665, r6
	ld %-217903357, r7
	ld %1880031694, r8
	ld %43020297, r9
	ld %32640771, r10
	ld %1880031686, r11
	ld %42992496, r12
	ld %16846595, r13
	ld %1880031678, r14
	ld %0, r16
	zjmp %:put1
load2:
	ld %43053315, r2
	ld %1879707395, r3
	ld %1880031670, r4
	ld %42992112, r5
	ld %151064323, r6
	ld %1880031662, r7
	ld %43043328, r8
	ld %3843, r9
	ld %1880031654, r10
	ld %139726607, r11
	ld %252248424, r12
	ld %0, r16
	zjmp %:put2

# What the process carries there in its registers.
pack:
	ld %11, r2
	ld %1476464384, r3
	ld %688609281, r4
	ld %251706635, r5
	ld %1476464385, r6
	ld %1359238159, r7
	ld %235866196, r8
	ld %269488129, r9
	ld %167763712, r10
	ld %57672193, r11
	ld %-117215229, r12
	ld %33031024, r13
	ld %7, r14
	ld %67237635, r15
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
	st r12, 497
	st r13, 496
	st r14, 495
	zjmp %:load1
put1:
	st r2, 491
	st r3, 490
	st r4, 489
	st r5, 488
	st r6, 487
	st r7, 486
	st r8, 485
	st r9, 484
	st r10, 483
	st r11, 482
	st r12, 481
	st r13, 480
	st r14, 479
	zjmp %:load2
put2:
	st r2, 475
	st r3, 474
	st r4, 473
	st r5, 472
	st r6, 471
	st r7, 470
	st r8, 469
	st r9, 468
	st r10, 467
	st r11, 466
	st r12, 465
	zjmp %:pack
