package main

import (
	"encoding/json"
	"os"
	"regexp"
	"strings"

	"github.com/urfave/cli/v3"
	"golang.org/x/term"

	"github.com/evolve/evolve/internal/text"
)

func outputFlag(usage string) cli.Flag {
	flag := textFlag("o", usage)
	flag.TakesFile = true
	return flag
}

func jsonFlag() cli.Flag { return switchFlag("json", "print JSON") }

// emit writes a result to the file of -o, or else to standard output. A file or a
// pipe gets the bytes as they are, and a terminal only what is safe to show.
func emit(cmd *cli.Command, content string) error {
	if path := cmd.String("o"); path != "" && path != "-" {
		if sameFile(path, cmd.String("db")) {
			return misuse(cmd, "-o names the database, which that would destroy")
		}
		return os.WriteFile(path, []byte(content), 0o666)
	}
	if term.IsTerminal(int(os.Stdout.Fd())) {
		content = text.Block(content)
	}
	_, err := os.Stdout.WriteString(content)
	return err
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func printJSON(value any) error { return json.NewEncoder(os.Stdout).Encode(value) }

var plainWord = regexp.MustCompile(`^[\w./:@%+=,-]+$`)

// shellWord quotes a word for a command that the user may paste.
func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
