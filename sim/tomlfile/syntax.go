package tomlfile

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/sim"
)

const (
	curlyQuotes = "“”„‘’«»"
	quotesFix   = `put text in "straight quotes"`
)

var backslashInQuotes = regexp.MustCompile(`"[^"]*\\`)

// syntaxError explains text that is not TOML. The parser sees bytes, and would
// call a no-break space Â.
func syntaxError(source sim.Source, fault *toml.DecodeError) *sim.Error {
	line, byteColumn := fault.Position()
	explained := source.Errorf(line, byteColumn, "%s", messageOf(fault))
	at := min(max(byteColumn-1, 0), len(explained.Quote))
	explained.Column = utf8.RuneCountInString(explained.Quote[:at]) + 1
	found, _ := utf8.DecodeRuneInString(explained.Quote[at:])
	instead := func(format string) *sim.Error { return source.Errorf(line, explained.Column, format, found) }

	switch isASCII := at == len(explained.Quote) || found < utf8.RuneSelf; {
	case strings.ContainsRune(curlyQuotes, found):
		return instead("%c is a curly quote").WithFix(quotesFix)
	case !isASCII && unicode.IsSpace(found):
		return instead("there is a no-break or other special space here (%U)").WithFix("type a plain space in its place")
	case !isASCII && found == utf8.RuneError:
		return source.Errorf(line, explained.Column, "this is not UTF-8").WithFix("save the file as UTF-8")
	case !isASCII && !unicode.IsGraphic(found):
		return instead("there is an invisible character here (%U)").WithFix("delete it")
	case !isASCII:
		return instead("%#U can stand only inside quotes or a comment")
	case backslashInQuotes.MatchString(explained.Quote):
		return explained.WithFix(`a backslash is special inside "double quotes": ` +
			`put a Windows path in single quotes, as in 'C:\Users\me'`)
	case strings.ContainsAny(explained.Quote, curlyQuotes):
		return explained.WithFix("this line has a curly quote: " + quotesFix)
	case strings.Contains(explained.Message, "expected") || strings.Contains(explained.Message, "invalid character"):
		return explained.WithFix(`a line is [table] or key = value, with text in "straight quotes"; a comment starts with #`)
	}
	return explained
}
