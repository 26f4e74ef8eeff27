.name "bastion"
.comment "Two walls and a crowd"

# Never leaves home. One process clears the memory behind the code and one the
# memory in front, over and over, so that travellers break up there. A crowd of
# 64 lives between them.

# Sign the lives. A process that starts here later finds the first store gone,
# and takes this number for its own.
top:	st r1, 398	# beat + 1
	ld 393, r1	# beat + 1
	st r1, 393	# beat2 + 1
	st r1, 26	# rear + 1
	st r16, :top
	live %0
	ld %0, r16
	fork %:split

# The walls wipe out whatever is built near the code.
rear:	live %0
	st r16, -459
	st r16, -456
	st r16, -453
	st r16, -450
	st r16, -447
	st r16, -444
	st r16, -441
	st r16, -438
	st r16, -435
	st r16, -432
	st r16, -429
	st r16, -426
	st r16, -423
	st r16, -420
	st r16, -417
	st r16, -414
	st r16, -411
	st r16, -408
	st r16, -405
	st r16, -402
	st r16, -399
	st r16, -396
	st r16, -393
	st r16, -390
	st r16, -387
	st r16, -384
	st r16, -381
	st r16, -378
	st r16, -375
	st r16, -372
	st r16, -369
	st r16, -366
	st r16, -363
	st r16, -360
	st r16, -357
	st r16, -354
	st r16, -351
	st r16, -348
	st r16, -345
	st r16, -342
	st r16, -339
	st r16, -336
	st r16, -333
	st r16, -330
	st r16, -327
	st r16, -324
	st r16, -321
	st r16, -318
	st r16, -315
	st r16, -312
	st r16, -309
	st r16, -306
	zjmp %:rear
split:	live %0
	st r1, 98	# front + 1
	fork %:front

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

front:	live %0
	st r16, 358
	st r16, 361
	st r16, 364
	st r16, 367
	st r16, 370
	st r16, 373
	st r16, 376
	st r16, 379
	st r16, 382
	st r16, 385
	st r16, 388
	st r16, 391
	st r16, 394
	st r16, 397
	st r16, 400
	st r16, 403
	st r16, 406
	st r16, 409
	st r16, 412
	st r16, 415
	st r16, 418
	st r16, 421
	st r16, 424
	st r16, 427
	st r16, 430
	st r16, 433
	st r16, 436
	st r16, 439
	st r16, 442
	st r16, 445
	st r16, 448
	st r16, 451
	st r16, 454
	st r16, 457
	st r16, 460
	st r16, 463
	st r16, 466
	st r16, 469
	st r16, 472
	st r16, 475
	st r16, 478
	st r16, 481
	st r16, 484
	st r16, 487
	st r16, 490
	st r16, 493
	st r16, 496
	st r16, 499
	st r16, 502
	st r16, 505
	st r16, 508
	st r16, 511
	zjmp %:front
