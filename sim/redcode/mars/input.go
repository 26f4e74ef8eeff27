package mars

import (
	"errors"
	"io"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

const inputName = "standard input"

// An input is standard input, which may hold options and then several warriors.
type input struct {
	from   io.Reader // nil once it has been read
	unread string
}

// fill reads all of the input, the first time that any is needed.
func (in *input) fill() error {
	if in.from == nil {
		return nil
	}
	content, err := io.ReadAll(io.LimitReader(in.from, sim.MaxSourceBytes+1))
	if len(content) > sim.MaxSourceBytes {
		return errors.New(inputName + " is over the limit of 1 MiB")
	}
	in.from, in.unread = nil, strings.TrimPrefix(string(content), "\uFEFF")
	return err
}

// nextWarrior ends where a second ;redcode line begins another.
func (in *input) nextWarrior() (sim.Source, error) {
	if err := in.fill(); err != nil {
		return sim.Source{}, err
	}
	source := sim.Source{Name: inputName, Text: in.unread}
	in.unread = ""
	if line := lex.Read(source, lex.Current).Rest; line > 0 {
		// Empty lines stand for those that are used up, so that messages keep their line numbers.
		in.unread = strings.Repeat("\n", line-1) + strings.Join(source.Lines()[line-1:], "\n")
	}
	return source, nil
}
