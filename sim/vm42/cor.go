package vm42

import (
	"encoding/binary"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// The layout of a .cor file. Strings are padded with zeros.
//
//	0      4           136    140          2192
//	magic  name  zero  size   comment zero code
const (
	magic       = "\x00\xea\x83\xf3"
	nameAt      = 4
	nameSize    = 128
	sizeAt      = 136
	commentAt   = 140
	commentSize = 2048
	codeAt      = 2192
)

// isLinked tells a .cor file, sound or not, from source.
func isLinked(source sim.Source) bool {
	return strings.HasPrefix(source.Text, magic) ||
		strings.EqualFold(filepath.Ext(source.Name), ".cor") && !strings.Contains(source.Text, ".name")
}

func (g *Game) load(source sim.Source) (*Warrior, error) {
	file := source.Text
	fault := func(format string, args ...any) (*Warrior, error) { return nil, source.Errorf(0, 0, format, args...) }
	if len(file) >= len(magic) && file[:len(magic)] != magic {
		return fault("this is not a champion: it begins % x, not with the magic number % x", file[:len(magic)], magic)
	}
	if len(file) < codeAt {
		return fault("the file has %d bytes, too few for a champion's header of %d", len(file), codeAt)
	}
	code := file[codeAt:]
	if size := binary.BigEndian.Uint32([]byte(file[sizeAt:commentAt])); int64(size) != int64(len(code)) {
		return fault("the header gives a code size of %d bytes, but the file holds %d", size, len(code))
	}
	if err := g.checkLength(len(code)); err != nil {
		return fault("%v", err)
	}
	name, _, _ := strings.Cut(file[nameAt:nameAt+nameSize], "\x00")
	comment, _, _ := strings.Cut(file[commentAt:commentAt+commentSize], "\x00")
	return &Warrior{code, sim.Header{Name: name, Comment: comment}}, nil
}

// Link gives the .cor file of a champion.
func (g *Game) Link(warrior sim.Warrior, header sim.Header) []byte {
	name, comment := fitHeader(header)
	file := make([]byte, codeAt)
	copy(file, magic)
	copy(file[nameAt:], name)
	binary.BigEndian.PutUint32(file[sizeAt:], uint32(len(warrior.Code())))
	copy(file[commentAt:], comment)
	return append(file, warrior.Code()...)
}

// fitHeader gives the two strings that a champion has room for. The author goes
// into the comment.
func fitHeader(header sim.Header) (name, comment string) {
	comment = header.Comment
	if header.Author != "" {
		comment = strings.TrimSpace("By " + header.Author + ". " + comment)
	}
	return clipBytes(header.Name, nameSize), clipBytes(comment, commentSize)
}

// clipBytes shortens s to at most size bytes, between two characters.
func clipBytes(s string, size int) string {
	if len(s) <= size {
		return s
	}
	for size > 0 && !utf8.RuneStart(s[size]) {
		size--
	}
	return s[:size]
}

// printable is [text.Block], except that it keeps the letters of Latin-1, so that
// an old champion's header survives being printed and assembled again.
func printable(s string) string {
	const firstLatin1Letter = 0xa0
	var kept strings.Builder
	for s = strings.ReplaceAll(s, "\r\n", "\n"); s != ""; {
		_, size := utf8.DecodeRuneInString(s)
		if size == 1 && s[0] >= firstLatin1Letter {
			kept.WriteByte(s[0])
		} else {
			kept.WriteString(text.Block(s[:size]))
		}
		s = s[size:]
	}
	return kept.String()
}
