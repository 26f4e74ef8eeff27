package isa_test

import (
	"fmt"

	"github.com/evolve/evolve/sim/vm42/isa"
)

func Example() {
	in, _ := isa.Parse("\x0b\x68\x01\x00\x0f\x00\x01")
	fmt.Println(in.Spell([3]string{}), "takes", in.Size(), "bytes and", in.Op.Cycles(), "cycles")
	// Output: sti r1, %15, %1 takes 7 bytes and 25 cycles
}
