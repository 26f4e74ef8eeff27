package koth

import (
	"strings"
	"testing"
)

func TestNewNamesTheKeyAtFault(t *testing.T) {
	for want, rules := range map[string]Rules{
		"core_size is 70000, over the limit of 65,535":                   {70000, 10, 4},
		"core_size is -8, under":                                         {-8, 10, 4},
		"core_size is 8000, but koth needs a power of two, such as 4096": {8000, 10, 4},
		"cycles is 0, under":                                             {64, 0, 4},
		"cycles is 1000001, over":                                        {64, 1_000_001, 4},
		"length is 0, under":                                             {64, 10, 0},
		"length is 32, over the limit of 31":                             {64, 10, 32},
	} {
		if _, err := New(rules); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", rules, err, want)
		}
	}
}

func TestStartsAndOffsets(t *testing.T) {
	game := official(t)
	a, b := assemble(t, game, lines("jmp 0 0 / dat 0 0 / dat 0 0")), assemble(t, game, "jmp 0 0")
	if got := game.Starts(a, b); got != 2*(8192-4) {
		t.Errorf("there are %d starts", got)
	}
	for start, want := range map[int]string{0: "offset 3, moving first", 1: "offset 4, moving second", 16375: "offset 8191, moving second"} {
		if got := game.DescribeStart(a, b, start); got != want {
			t.Errorf("start %d is %q, want %q", start, got, want)
		}
	}
	if start, err := game.StartAt(a, b, 8190); start != 16374 || err != nil {
		t.Errorf("the last offset is start %d, %v", start, err)
	}
	for _, offset := range []int{2, 8191} {
		if _, err := game.StartAt(a, b, offset); err == nil || !strings.Contains(err.Error(), "3 to 8190") {
			t.Errorf("offset %d: got %v, want the range", offset, err)
		}
	}
}
