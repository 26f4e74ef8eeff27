.name "miner"
.comment "Breeds at home and digs in next door"

# Forks once. The child breeds at home, while the parent carries a bomber
# through three outposts to just behind the opponent, and fills that code with
# this number.

# A store reaches only 511 bytes, and the opponent begins at 2048. So this
# champion writes new code as far ahead as it can, jumps there, and has that
# outpost write the next. A register holds four bytes, so the code travels as
# large numbers: each comment says which instructions the four bytes end up in,
# and where the first of those begins. Addresses count from this champion's start.

# The first outpost, at 997, writes the second:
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

# The second, at 1502, writes the third:
# st r2, 505
# st r3, 504
# st r4, 503
# st r5, 502
# st r6, 501
# st r7, 500
# st r1, 499
# st r8, 498
# zjmp %466

# The third, at 2008, stores this number into the opponent, seven bytes further
# on in each lap. A live whose number is hit in full then reports this player:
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
	st r16, :top	# r16 is 0, so this wipes out the first store
	live %0
	ld %0, r16	# sets the carry, without which zjmp does not jump
	fork %:g0	# the child breeds, and the parent goes on

# The first outpost is loaded into the registers, and put0 stores it. There are
# too few registers for all of it, so that happens in turns.
load0:
	ld %57673985, r2	# spells the start of "st r9, 505", at 997
	ld %-117215222, r3	# spells the end of "st r9, 505" and the start of "st r10, 504", at 997
	ld %33031024, r4	# spells the end of "st r10, 504" and the start of "st r11, 503", at 1002
	ld %184678147, r5	# spells the end of "st r11, 503" and the start of "st r12, 502", at 1007
	ld %1879835126, r6	# spells the end of "st r12, 502", at 1012
	ld %57675009, r7	# spells the start of "st r13, 501", at 1017
	ld %-184324081, r8	# spells the end of "st r13, 501" and the start of "st r15, 500", at 1017
	ld %32768656, r9	# spells the end of "st r15, 500" and the start of "ld %-184324089, r15", at 1022
	ld %-184324089, r10	# spells the middle of "ld %-184324089, r15", at 1027
	ld %251883535, r11	# spells the end of "ld %-184324089, r15" and the start of "st r15, 492", at 1027
	ld %32244368, r12	# spells the end of "st r15, 492" and the start of "ld %32768880, r15", at 1034
	ld %32768880, r13	# spells the middle of "ld %32768880, r15", at 1039
	ld %251883535, r14	# spells the end of "ld %32768880, r15" and the start of "st r15, 484", at 1039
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

# The next turn: more of the first outpost, which put1 stores.
load1:
	ld %31720080, r2	# spells the end of "st r15, 484" and the start of "ld %16904963, r15", at 1046
	ld %16904963, r3	# spells the middle of "ld %16904963, r15", at 1051
	ld %251883535, r4	# spells the end of "ld %16904963, r15" and the start of "st r15, 476", at 1051
	ld %31195792, r5	# spells the end of "st r15, 476" and the start of "ld %1879572978, r15", at 1058
	ld %1879572978, r6	# spells the middle of "ld %1879572978, r15", at 1063
	ld %251883535, r7	# spells the end of "ld %1879572978, r15" and the start of "st r15, 468", at 1063
	ld %30671504, r8	# spells the end of "st r15, 468" and the start of "ld %151114240, r15", at 1070
	ld %151114240, r9	# spells the middle of "ld %151114240, r15", at 1075
	ld %251883535, r10	# spells the end of "ld %151114240, r15" and the start of "st r15, 460", at 1075
	ld %30148692, r11	# spells the end of "st r15, 460" and the start of "xor r15, r15, r15", at 1082
	ld %252645129, r12	# spells the end of "xor r15, r15, r15" and the start of "zjmp %410", at 1087
	ld %26869760, r13	# spells the end of "zjmp %410", at 1092
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %:put1

# What the process carries there in its registers: the third outpost, and as
# much of the second as fits. The first outpost loads the rest itself.
pack:
	ld %743425, r2	# spells the start of "sti r1, r15, %41", at 2008
	ld %251668747, r3	# spells the end of "sti r1, r15, %41" and the start of "sti r1, r15, %266", at 2008
	ld %1476464385, r4	# spells the middle of "sti r1, r15, %266", at 2014
	ld %168055823, r5	# spells the end of "sti r1, r15, %266" and the start of "add r15, r14, r15", at 2014
	ld %235866196, r6	# spells the end of "add r15, r14, r15" and the start of "xor r16, r16, r16", at 2020
	ld %269488129, r7	# spells the end of "xor r16, r16, r16" and the start of "live %-1", at 2025
	ld %167765248, r8	# spells "zjmp %-27", at 2035
	ld %57672193, r9	# spells the start of "st r2, 505", at 1502
	ld %-117215229, r10	# spells the end of "st r2, 505" and the start of "st r3, 504", at 1502
	ld %33031024, r11	# spells the end of "st r3, 504" and the start of "st r4, 503", at 1507
	ld %67237635, r12	# spells the end of "st r4, 503" and the start of "st r5, 502", at 1512
	ld %1879376374, r13	# spells the end of "st r5, 502", at 1517
	ld %7, r14	# the step between bombs
	ld %57673217, r15	# spells the start of "st r6, 501", at 1522
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %449	# to the first outpost, at 997

# These stores come last, to reach furthest. A store is five bytes long and writes
# four, so a distance that falls by one puts the words end to end.
put0:
	st r2, 446	# this row writes bytes 997 to 1048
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
	st r2, 430	# this row writes bytes 1049 to 1096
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
