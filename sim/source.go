package sim

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// The limits that every assembler shares.
const (
	MaxSourceBytes = 1 << 20
	MaxLines       = 100_000 // after macro expansion
	MaxNesting     = 200
)

// A Source is the content of a file that a user wrote, and its name for messages.
type Source struct {
	Name string
	Text string
}

// ReadSource reads a file of at most [MaxSourceBytes]. A byte-order mark is
// obeyed and dropped. Without one the bytes stay as they are.
func ReadSource(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxSourceBytes+1))
	if err != nil {
		return Source{}, err
	}
	if len(content) > MaxSourceBytes {
		return Source{}, &Error{File: path, Message: "the file is over the limit of 1 MiB"}
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return Source{}, &Error{File: path, Message: err.Error()}
	}
	return Source{Name: path, Text: string(content)}, nil
}

// Lines splits the text at each LF, CRLF or CR.
func (s Source) Lines() []string {
	return strings.Split(strings.ReplaceAll(strings.ReplaceAll(s.Text, "\r\n", "\n"), "\r", "\n"), "\n")
}

// Errorf describes a fault at a line and a column, both counted from 1. Either
// is 0 where the fault has no such place.
func (s Source) Errorf(line, column int, format string, args ...any) *Error {
	fault := &Error{File: s.Name, Line: line, Column: column, Message: fmt.Sprintf(format, args...)}
	if lines := s.Lines(); line >= 1 && line <= len(lines) {
		fault.Quote = lines[line-1]
	}
	return fault
}

// An Error is a fault in a [Source], or a warning about one.
type Error struct {
	File         string
	Line, Column int
	Message      string
	Quote        string // the line itself
	Fix          string // what to do about it, where that is known
}

// WithFix sets e's fix, and returns e.
func (e *Error) WithFix(format string, args ...any) *Error {
	e.Fix = fmt.Sprintf(format, args...)
	return e
}

// Error reads "file:line:column: what is wrong", then the line, then the fix.
// It is safe to print on a terminal.
func (e *Error) Error() string {
	const longest = 300
	place := text.Line(e.File)
	if e.Line > 0 {
		place += fmt.Sprintf(":%d", e.Line)
		if e.Column > 0 {
			place += fmt.Sprintf(":%d", e.Column)
		}
	}
	lines := []string{place + ": " + text.Clip(text.Line(e.Message), longest)}
	for _, detail := range []string{e.Quote, e.Fix} {
		detail = strings.TrimSpace(text.Line(detail))
		if detail != "" {
			lines = append(lines, text.Clip(detail, longest))
		}
	}
	return strings.Join(lines, "\n    ")
}
