package mars

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
)

// An outcome is what a command line gives.
type outcome struct {
	stdout, stderr string
	status         int
}

func runMars(t testing.TB, stdin string, arguments ...string) outcome {
	var stdout, stderr bytes.Buffer
	status := Run(t.Context(), arguments, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{stdout.String(), stderr.String(), status}
}

func writeFile(t testing.TB, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// inFolderOfSamples makes the files that the tables name.
func inFolderOfSamples(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"imp":      ";redcode\n;name Imp \n;author Caf\xe9\nmov 0, 1\n",
		"stone":    ";name Stone\nadd #4, 3\nmov 2, @2\njmp -2\ndat #0, #0\n",
		"pinned":   "pin 7\norg 1\ndat w, s\nldp #0, 1\nstp #ROUNDS, #WARRIORS\njmp 0\n",
		"outside":  "jmp 0\nend 9\n",
		"empty":    "; no code\n",
		"bad":      "mov 0\n",
		"nano.opt": ";redcode-nano\r\n-s 80 ;core\r\n-p 80\r\n\r\n-c 800 -l 5 -= \"W - S\"\r\n",
		"bad.opt":  "-s 80\n-x\n",
		"self.opt": "-@ self.opt\n",
	} {
		writeFile(t, name, content)
	}
}

// Each of these is also given to pMARS, which must exit the same way.
var badInput = []struct {
	arguments, message string
	status             int
}{
	{"-b", "no warrior is named", BadOptions},
	{"-s 250 imp imp imp", "room for 2 warriors at a distance of 100, not for 3", BadOptions},
	{strings.Repeat("imp ", 37), "limit of 36 warriors", BadOptions},
	{"-= S+ imp", `formula "S+" has no value`, BadOptions},
	{"-= 1/(S-2) imp imp", "no value when S is 2: division by zero", BadOptions},
	{"-= wins*3 imp", `names "wins"`, BadOptions},
	{"-= S;1 imp", "is not an expression", BadOptions},
	{"-@ none.opt imp", "the option file cannot be read: open none.opt", BadOptions},
	{"-@ . imp", "the option file cannot be read", BadOptions},
	{"-@ bad.opt imp", "bad.opt: -x is not an option", BadOptions},
	{"-r10 imp", "-r needs a space", BadOptions},
	{"imp -r", "-r needs a value", BadOptions},
	{"-r +1 imp", "must be a whole number from 0", BadOptions},
	{"-c 0 imp", "must be a whole number from 1", BadOptions},
	{"-l 1001 imp", "-l is 1001, over the limit of 1,000", BadOptions},
	{"-d 99 imp", "-d is 99, and must be at least the length", BadOptions},
	{"-S 8001 imp", "-S is 8001, over the limit of 8000, the core size", BadOptions},
	{"-W 7 imp", "-W is 7, and must divide the core size", BadOptions},
	{"-f -F 200 imp", "not both", BadOptions},
	{"-r 0 -F 99 imp", "-F is 99, and must be from the distance", BadOptions},
	{"-P imp imp imp", "-P needs two warriors", BadOptions},
	{"imp-", "ends in a dash", BadOptions},
	{"-v 104 imp", "evolve watch", BadOptions},
	{"-display :0 imp", "evolve watch", BadOptions},
	{"imp missing", "open missing", BadWarrior},
	{"imp bad stone", "bad:1:1: MOV needs two operands", BadWarrior},
	{"-l 3 stone", "too long", BadWarrior},
}

func TestBadInputGetsOneMessage(t *testing.T) {
	inFolderOfSamples(t)
	check := func(stdin, arguments, message string, status int) {
		got := runMars(t, stdin, strings.Fields(arguments)...)
		if got.status != status || !strings.Contains(got.stderr, message) || strings.Count(got.stderr, "mars:") > 1 {
			t.Errorf("%s: got %+v, want status %d and %q", arguments, got, status, message)
		}
	}
	for _, c := range badInput {
		check("", c.arguments, c.message, c.status)
	}
	// pMARS has no such limits, or ignores the option.
	check("", "-be imp", "evolve watch", BadOptions)
	check("", "-s 65536 imp", "-s is 65536, over the limit of 65,535", BadOptions)
	check("", "-@ self.opt", "self.opt: option files nest over the limit", BadOptions)
	check("", "37-", "limit of 36 warriors", BadOptions)
	check(strings.Repeat("\n", 1<<20+1), "-", "over the limit of 1 MiB", BadWarrior)
	check(";redcode\njmp 0\n;redcode\nmov 0\n", "2-", "standard input:4:1: MOV needs", BadWarrior)
}

func TestHelp(t *testing.T) {
	if got := runMars(t, "", "-h"); got != (outcome{stdout: usage}) {
		t.Errorf("-h gives %+v", got)
	}
	if got := runMars(t, ""); got != (outcome{stderr: usage, status: BadOptions}) {
		t.Errorf("no arguments give %+v", got)
	}
}

func TestOptionFilesAsTheyAreSaved(t *testing.T) {
	inFolderOfSamples(t)
	writeFile(t, "my imp", "mov 0, 1\n")
	want := runMars(t, "", "-s", "800", "-r", "0", "my imp")
	for _, content := range []string{
		"\uFEFF-s 800 -r 0 \"my imp\"", "-s 800 ;core\r-r 0\r\"my imp\"\r\x1a", "; " + strings.Repeat("long ", 99) + "\n-s\t800\n\n-r 0 \"my imp\" $ -x",
	} {
		writeFile(t, "a.opt", content)
		if got, piped := runMars(t, "", "-@", "a.opt"), runMars(t, content, "-@", "-"); got != want || piped != want || want.status != 0 {
			t.Errorf("%q: got %+v and %+v, want %+v", content, got, piped, want)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("the disk is full") }

func TestLostOutputIsAFailure(t *testing.T) {
	var stderr bytes.Buffer
	if status := Run(t.Context(), []string{"-b", "-"}, strings.NewReader("jmp 0"), fullDisk{}, &stderr); status != BadOutput {
		t.Errorf("status %d: %s", status, &stderr)
	}
}
