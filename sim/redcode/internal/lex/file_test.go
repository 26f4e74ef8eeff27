package lex

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
)

func TestRead(t *testing.T) {
	got := Read(sim.Source{Text: `;author Above
dropped
;redcode-94
; NAME  Two Words 
;strategy one
;strategy two
;names nothing
 ;assert 1 ; why
a_1:\
 20é ; comment\
swallowed
;redcode
;name Below`})
	want := File{
		Header: sim.Header{Name: "Two Words", Author: "Above", Comment: "one\ntwo"},
		Lines: []Line{
			{Place: Place{8, 2}, Assert: true, Tokens: []Token{{"1", Place{8, 10}, Number, false}}},
			{Place: Place{9, 1}, Tokens: []Token{
				{"a_1", Place{9, 1}, Word, false}, {":", Place{9, 4}, Sign, true},
				{"20", Place{10, 2}, Number, false}, {"é", Place{10, 4}, Sign, true},
			}},
		},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
