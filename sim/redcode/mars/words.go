package mars

import "strings"

// words gives the next word of a command line or an option file. It is empty at
// the end, which a $ also marks.
type words func() string

const endMark = "$"

func argumentWords(arguments []string) words {
	return func() string {
		if len(arguments) == 0 || arguments[0] == endMark {
			return ""
		}
		word := arguments[0]
		arguments = arguments[1:]
		return word
	}
}

// fileWords splits at space, but not within double quotes. A word that begins
// with a semicolon makes the rest of its line a comment. It takes from the text
// only what it reads, since warriors may follow the $ on standard input.
func fileWords(text *string) words {
	const space = " \t\n\v\f\r\x1a"
	takeUpTo := func(ends string) (taken string) {
		if end := strings.IndexAny(*text, ends); end >= 0 {
			taken, *text = (*text)[:end], (*text)[end+1:]
		} else {
			taken, *text = *text, ""
		}
		return taken
	}
	return func() string {
		for *text = strings.TrimLeft(*text, space); strings.HasPrefix(*text, ";"); *text = strings.TrimLeft(*text, space) {
			takeUpTo("\r\n")
		}
		if rest, quoted := strings.CutPrefix(*text, `"`); quoted {
			*text = rest
			return takeUpTo(`"`)
		}
		if word := takeUpTo(space); word != endMark {
			return word
		}
		return ""
	}
}
