package lex

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
)

func TestRead(t *testing.T) {
	source := sim.Source{Text: `;author Above
dropped ;\
;strategy one
;redcode-94
; NAME  Two Words 
;strategy two
;names nothing
 ;assert 1 ; why
a_1:\
 20é ; comment\
next
;redcode
;name Below`}
	want := File{
		Header: sim.Header{Name: "Two Words", Author: "Above", Comment: "one\ntwo"},
		Name:   "Two Words ", Author: "Above", Backslashes: []Place{{10, 16}}, Rest: 12,
		Lines: []Line{
			{Place: Place{8, 2}, Assert: true, Tokens: []Token{{Text: "1", Place: Place{8, 10}, Kind: Number}}},
			{Place: Place{9, 1}, Tokens: []Token{
				{Text: "a_1", Place: Place{9, 1}, Kind: Word}, {Text: ":", Place: Place{9, 4}, Attached: true},
				{Text: "20", Place: Place{10, 2}, Kind: Number}, {Text: "é", Place: Place{10, 4}, Attached: true},
			}},
			{Place: Place{11, 1}, Tokens: []Token{{Text: "next", Place: Place{11, 1}, Kind: Word, Final: true}}},
		},
	}
	if diff := cmp.Diff(want, Read(source, Current)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	want.Header.Comment, want.Lines = "two", want.Lines[:2]
	if diff := cmp.Diff(want, Read(source, Old)); diff != "" {
		t.Errorf("the old version (-want +got):\n%s", diff)
	}
}
