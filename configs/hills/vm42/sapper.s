.name "sapper"
.comment "Digs in next door"

# Never forks. Three outposts, each written by the one before, carry a bomber to
# just behind the opponent, which then fills that code with this number at three
# fronts.

# A store reaches only 511 bytes, and the opponent begins at 2048. So this
# champion writes new code as far ahead as it can, jumps there, and has that
# outpost write the next. A register holds four bytes, so the code travels as
# large numbers: each comment says which instructions the four bytes end up in,
# and where the first of those begins. Addresses count from this champion's start.

# The first outpost, at 995, writes the second:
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

# The second, at 1500, writes the third:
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

# The third, at 2008, stores this number into the opponent, seven bytes further
# on in each lap. A live whose number is hit in full then reports this player:
# dig: sti r1, r15, %41
# sti r1, r15, %189
# sti r1, r15, %337
# add r15, r14, r15
# xor r16, r16, r16
# live %0 (r1 is stored here)
# zjmp %:dig

# The first outpost is loaded into the registers, and put0 stores it. There are
# too few registers for all of it, so that happens in turns.
load0:
	ld %57674497, r2	# spells the start of "st r11, 505", at 995
	ld %-117215220, r3	# spells the end of "st r11, 505" and the start of "st r12, 504", at 995
	ld %33031024, r4	# spells the end of "st r12, 504" and the start of "st r13, 503", at 1000
	ld %218232579, r5	# spells the end of "st r13, 503" and the start of "st r15, 502", at 1005
	ld %1880031734, r6	# spells the end of "st r15, 502", at 1010
	ld %43020293, r7	# spells the start of "ld %1879376374, r15", at 1015
	ld %32902915, r8	# spells the end of "ld %1879376374, r15" and the start of "st r15, 494", at 1015
	ld %1880031726, r9	# spells the end of "st r15, 494", at 1022
	ld %42992496, r10	# spells the start of "ld %57673217, r15", at 1027
	ld %100732675, r11	# spells the end of "ld %57673217, r15" and the start of "st r15, 486", at 1027
	ld %1880031718, r12	# spells the end of "st r15, 486", at 1034
	ld %43054339, r13	# spells the start of "ld %-184324089, r15", at 1039
	ld %1879510787, r14	# spells the end of "ld %-184324089, r15" and the start of "st r15, 478", at 1039
	ld %0, r16	# sets the carry, without which zjmp does not jump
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

# The next turn: more of the first outpost, which put1 stores.
load1:
	ld %1880031710, r2	# spells the end of "st r15, 478", at 1046
	ld %42992116, r3	# spells the start of "ld %32768880, r15", at 1051
	ld %57675523, r4	# spells the end of "ld %32768880, r15" and the start of "st r15, 470", at 1051
	ld %1880031702, r5	# spells the end of "st r15, 470", at 1058
	ld %42993665, r6	# spells the start of "ld %134345475, r15", at 1063
	ld %-217903357, r7	# spells the end of "ld %134345475, r15" and the start of "st r15, 462", at 1063
	ld %1880031694, r8	# spells the end of "st r15, 462", at 1070
	ld %43020297, r9	# spells the start of "ld %1879638514, r15", at 1075
	ld %32640771, r10	# spells the end of "ld %1879638514, r15" and the start of "st r15, 454", at 1075
	ld %1880031686, r11	# spells the end of "st r15, 454", at 1082
	ld %42992496, r12	# spells the start of "ld %57671937, r15", at 1087
	ld %16846595, r13	# spells the end of "ld %57671937, r15" and the start of "st r15, 446", at 1087
	ld %1880031678, r14	# spells the end of "st r15, 446", at 1094
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %:put1

# The last turn, which put2 stores.
load2:
	ld %43053315, r2	# spells the start of "ld %-251432950, r15", at 1099
	ld %1879707395, r3	# spells the end of "ld %-251432950, r15" and the start of "st r15, 438", at 1099
	ld %1880031670, r4	# spells the end of "st r15, 438", at 1106
	ld %42992112, r5	# spells the start of "ld %32508161, r15", at 1111
	ld %151064323, r6	# spells the end of "ld %32508161, r15" and the start of "st r15, 430", at 1111
	ld %1880031662, r7	# spells the end of "st r15, 430", at 1118
	ld %43043328, r8	# spells the start of "ld %-905969664, r15", at 1123
	ld %3843, r9	# spells the end of "ld %-905969664, r15" and the start of "st r15, 422", at 1123
	ld %1880031654, r10	# spells the end of "st r15, 422", at 1130
	ld %139726607, r11	# spells the start of "xor r15, r15, r15", at 1135
	ld %252248424, r12	# spells the end of "xor r15, r15, r15" and "zjmp %360", at 1135
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %:put2

# What the process carries there in its registers: the third outpost, and as
# much of the second as fits. The first outpost loads the rest itself.
pack:
	ld %11, r2	# spells the start of "sti r1, r15, %41", at 2008
	ld %1476464384, r3	# spells the middle of "sti r1, r15, %41", at 2008
	ld %688609281, r4	# spells the end of "sti r1, r15, %41" and the start of "sti r1, r15, %189", at 2008
	ld %251706635, r5	# spells the end of "sti r1, r15, %189" and the start of "sti r1, r15, %337", at 2014
	ld %1476464385, r6	# spells the middle of "sti r1, r15, %337" and the start of "live %1359238159", at 2020
	ld %1359238159, r7	# spells the end of "sti r1, r15, %337" and the start of "add r15, r14, r15" and the end of "live %1359238159", at 2020
	ld %235866196, r8	# spells the end of "add r15, r14, r15" and the start of "xor r16, r16, r16", at 2026
	ld %269488129, r9	# spells the end of "xor r16, r16, r16" and the start of "live %-1", at 2031
	ld %167763712, r10	# spells "zjmp %-33", at 2041
	ld %57672193, r11	# spells the start of "st r2, 505", at 1500
	ld %-117215229, r12	# spells the end of "st r2, 505" and the start of "st r3, 504", at 1500
	ld %33031024, r13	# spells the end of "st r3, 504" and the start of "st r4, 503", at 1505
	ld %7, r14	# the step between bombs
	ld %67237635, r15	# spells the end of "st r4, 503" and the start of "st r5, 502", at 1510
	ld %0, r16	# sets the carry, without which zjmp does not jump
	zjmp %510	# to the first outpost, at 995

# These stores come last, to reach furthest. A store is five bytes long and writes
# four, so a distance that falls by one puts the words end to end.
put0:
	st r2, 507	# this row writes bytes 995 to 1046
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
	st r2, 491	# this row writes bytes 1047 to 1098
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
	st r2, 475	# this row writes bytes 1099 to 1142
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
