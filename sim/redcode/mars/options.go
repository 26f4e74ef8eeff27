package mars

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// standardInput stands among the files for a warrior that is read from there.
const standardInput = ""

// maxOptionFileDepth stops an option file that names itself.
const maxOptionFileDepth = 16

var errHelp = errors.New("help is asked for")

// The options that only a pMARS with a display has. Each would pass for a group of letters.
var displayOptions = []string{"-display", "-geometry", "-fn"}

type options struct {
	rules             redcode.Rules
	rounds            int
	position, formula string
	files             []string

	brief, koth, sorted, assembleOnly, fixed, permute bool
	// verbose changes nothing. In pMARS it only adds the assembler's own tables to standard error.
	verbose bool

	stdin *input
	depth int // of option files
}

func readOptions(arguments []string, stdin *input) (*options, error) {
	const unset = -1
	o := &options{rules: redcode.Presets()["94"], rounds: unset, formula: "(W*W-1)/S", stdin: stdin}
	o.rules.Distance = 0
	if err := o.read(argumentWords(arguments)); err != nil {
		return nil, err
	}
	o.rules.Distance = cmp.Or(o.rules.Distance, o.rules.Length)
	if o.rounds == unset {
		o.rounds = 1
		if o.permute {
			o.rounds = 2 * (o.rules.CoreSize - 2*o.rules.Distance + 1)
		}
	}
	return o, nil
}

func (o *options) read(next words) error {
	for word := next(); word != ""; word = next() {
		var err error
		if len(word) > 1 && word[0] == '-' {
			err = o.readGroup(word, next)
		} else {
			err = o.addFile(word)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readGroup reads letters such as -bkr, of which only the last may take a value.
func (o *options) readGroup(group string, next words) error {
	if slices.Contains([]string{"-h", "-help", "--help"}, group) {
		return errHelp
	}
	for i, letter := range group[1:] {
		switch on, set := o.switchOf(letter), o.setterOf(letter); {
		case letter == 'e' || letter == 'v' || slices.Contains(displayOptions, group):
			return fmt.Errorf("%s is for pMARS's debugger or display, which mars lacks: see a battle with evolve watch", group)
		case on != nil:
			*on = !*on
		case set == nil:
			return fmt.Errorf("%s is not an option: mars -h lists them", group)
		case i+2 < len(group):
			return fmt.Errorf("in %s, -%c needs a space and then its value", group, letter)
		default:
			value := next()
			if value == "" {
				return fmt.Errorf("-%c needs a value", letter)
			}
			return set(value)
		}
	}
	return nil
}

func (o *options) switchOf(letter rune) *bool {
	return map[rune]*bool{
		'b': &o.brief, 'k': &o.koth, 'o': &o.sorted, 'A': &o.assembleOnly,
		'f': &o.fixed, 'P': &o.permute, '8': &o.rules.ICWS88, 'V': &o.verbose,
	}[letter]
}

func (o *options) setterOf(letter rune) func(value string) error {
	number := func(into *int, least int) func(string) error {
		return func(value string) error {
			parsed, err := strconv.ParseInt(value, 10, 32)
			if err != nil || !isDigits(value) || int(parsed) < least {
				return fmt.Errorf("-%c is %q, and must be a whole number from %d to %d", letter, value, least, math.MaxInt32)
			}
			*into = int(parsed)
			return nil
		}
	}
	switch letter {
	case 'r':
		return number(&o.rounds, 0)
	case 'F':
		return func(value string) error { o.position = value; return nil }
	case '=':
		return func(value string) error { o.formula = value; return nil }
	case '@':
		return o.readFile
	}
	for _, setting := range o.settings() {
		if setting.letter == letter {
			return number(setting.value, 1)
		}
	}
	return nil
}

// A setting is an option that is one of the rules.
type setting struct {
	letter rune
	key    string
	value  *int
}

func (o *options) settings() []setting {
	r := &o.rules
	return []setting{
		{'s', "core_size", &r.CoreSize}, {'c', "cycles", &r.Cycles}, {'p', "processes", &r.Processes},
		{'l', "length", &r.Length}, {'d', "distance", &r.Distance}, {'S', "pspace_size", &r.PSpaceSize},
		{'R', "read_limit", &r.ReadLimit}, {'W', "write_limit", &r.WriteLimit},
	}
}

func (o *options) readFile(path string) error {
	if o.depth == maxOptionFileDepth {
		return fmt.Errorf("option files nest over the limit of %d deep", maxOptionFileDepth)
	}
	name, text := inputName, &o.stdin.unread
	if path != "-" {
		source, err := sim.ReadSource(path)
		if err != nil {
			return fmt.Errorf("the option file cannot be read: %w", err)
		}
		name, text = path, &source.Text
	} else if err := o.stdin.fill(); err != nil {
		return err
	}
	o.depth++
	err := o.read(fileWords(text))
	o.depth--
	if err != nil && o.depth == 0 {
		return fmt.Errorf("%s: %w", name, err)
	}
	return err
}

// addFile takes a path, or a dash after the number of warriors on standard input.
func (o *options) addFile(word string) error {
	count := 1
	if number, isStdin := strings.CutSuffix(word, "-"); isStdin {
		var err error
		count, err = strconv.Atoi(cmp.Or(number, "1"))
		if err != nil || count < 1 {
			return fmt.Errorf("%q ends in a dash, so it must count the warriors on standard input, as 2- does", word)
		}
		word = standardInput
	}
	if count > redcode.MaxPlayers-len(o.files) {
		return fmt.Errorf("there are more than the limit of %d warriors", redcode.MaxPlayers)
	}
	o.files = append(o.files, slices.Repeat([]string{word}, count)...)
	return nil
}

// game checks the options together, and sets up their rules.
func (o *options) game() (*redcode.Game, error) {
	warriors, r := len(o.files), o.rules
	position, err := strconv.Atoi(o.position)
	switch {
	case warriors == 0:
		return nil, errors.New("no warrior is named")
	case warriors*r.Distance > r.CoreSize:
		const fix = "raise -s, or lower -l and -d"
		return nil, fmt.Errorf("a core of %d cells has room for %d warriors at a distance of %d, not for %d: %s",
			r.CoreSize, r.CoreSize/r.Distance, r.Distance, warriors, fix)
	case o.fixed && o.position != "":
		return nil, errors.New("give -f or -F, not both")
	case isDigits(o.position) && err == nil && int(int32(position)) < r.Distance:
		return nil, fmt.Errorf("-F is %d, and must be from the distance, %d, to %d", position, r.Distance, math.MaxInt32)
	case o.permute && warriors != 2:
		return nil, fmt.Errorf("-P needs two warriors, not %d", warriors)
	}
	game, err := redcode.New(r)
	if fault, ok := errors.AsType[*sim.RuleError](err); ok {
		for _, setting := range o.settings() {
			if setting.key == fault.Key {
				return nil, fmt.Errorf("-%c %s", setting.letter, strings.ReplaceAll(fault.Err.Error(), "core_size", "core size"))
			}
		}
	}
	return game, err
}

func isDigits(word string) bool { return strings.Trim(word, "0123456789") == "" }
