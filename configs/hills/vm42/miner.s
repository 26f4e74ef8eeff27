.name "miner"
.comment "Breeds at home and digs in next door"

# Forks once. The child breeds at home, while the parent carries a bomber
# through three outposts to just behind the opponent, and fills that code with
# this number.

# The first outpost, at 997:
# st r9, 505
# st r10, 504
# st r11, 503
# st r12, 502
# st r13, 501
# st r15, 500
# ld %-184324089, r15
# st r15, 492
# ld %32768880, r15
# st r15, 484
# ld %16904963, r15
# st r15, 476
# ld %1879572978, r15
# st r15, 468
# ld %151114240, r15
# st r15, 460
# xor r15, r15, r15
# zjmp %410

# The second, at 1502:
# st r2, 505
# st r3, 504
# st r4, 503
# st r5, 502
# st r6, 501
# st r7, 500
# st r1, 499
# st r8, 498
# zjmp %466

# The third, at 2008:
# dig: sti r1, r15, %41
# sti r1, r15, %266
# add r15, r14, r15
# xor r16, r16, r16
# live %0 (r1 is stored here)
# zjmp %:dig

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 200	# beat + 1
	ld 195, r1	# beat + 1
	st r1, 195	# beat2 + 1
	st r16, :top
	live %0
	ld %0, r16
	fork %:g0

# The words of the first outpost.
load0:
	ld %57673985, r2
	ld %-117215222, r3
	ld %33031024, r4
	ld %184678147, r5
	ld %1879835126, r6
	ld %57675009, r7
	ld %-184324081, r8
	ld %32768656, r9
	ld %-184324089, r10
	ld %251883535, r11
	ld %32244368, r12
	ld %32768880, r13
	ld %251883535, r14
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

# Padding, which puts the last stores further forward.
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
	st r16, r16

load1:
	ld %31720080, r2
	ld %16904963, r3
	ld %251883535, r4
	ld %31195792, r5
	ld %1879572978, r6
	ld %251883535, r7
	ld %30671504, r8
	ld %151114240, r9
	ld %251883535, r10
	ld %30148692, r11
	ld %252645129, r12
	ld %26869760, r13
	ld %0, r16
	zjmp %:put1

# What the process carries there in its registers.
pack:
	ld %743425, r2
	ld %251668747, r3
	ld %1476464385, r4
	ld %168055823, r5
	ld %235866196, r6
	ld %269488129, r7
	ld %167765248, r8
	ld %57672193, r9
	ld %-117215229, r10
	ld %33031024, r11
	ld %67237635, r12
	ld %1879376374, r13
	ld %7, r14
	ld %57673217, r15
	ld %0, r16
	zjmp %449

# These stores come last, to reach furthest.
put0:
	st r2, 446
	st r3, 445
	st r4, 444
	st r5, 443
	st r6, 442
	st r7, 441
	st r8, 440
	st r9, 439
	st r10, 438
	st r11, 437
	st r12, 436
	st r13, 435
	st r14, 434
	zjmp %:load1
put1:
	st r2, 430
	st r3, 429
	st r4, 428
	st r5, 427
	st r6, 426
	st r7, 425
	st r8, 424
	st r9, 423
	st r10, 422
	st r11, 421
	st r12, 420
	st r13, 419
	zjmp %:pack
