//go:build unix

package evolve_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve"
	"github.com/evolve/evolve/configs"
)

const (
	proposeImp   = `echo '{"children":[{"source":"mov 0,1"}]}'`
	impGenerator = "while read -r line; do " + proposeImp + "; done"
)

func TestAShortRunFailsWithABadGenerator(t *testing.T) {
	t.Parallel()
	for _, stop := range []string{"search.generations=0", "search.generations=1"} {
		options := evolve.Options{DB: newDB(t), Generator: "no-such-command"}
		_, err := evolve.Run(t.Context(), smallRun(t, stop, "search.generator_every=16"), options)
		if err == nil || !strings.Contains(err.Error(), "exit status 127") || !strings.Contains(err.Error(), "no-such-command") {
			t.Errorf("%s: got %v", stop, err)
		}
	}
}

func TestAShortRunHasItsGeneratorsChildrenOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	var said strings.Builder
	options := evolve.Options{DB: newDB(t), Generator: impGenerator, OnNotice: func(message string) { said.WriteString(message) }}
	check := func(err error, children int, notice string) {
		t.Helper()
		if got := operators(t, options.DB)["generator"].Candidates; err != nil || int(got) != children || !strings.Contains(said.String(), notice) {
			t.Errorf("%d children, the notices %q, and %v", got, &said, err)
		}
		said.Reset()
	}
	resume := func(generator string, generations int) error {
		options.Generator, options.Stops = generator, configs.Stops{Generations: &generations}
		_, err := evolve.Resume(t.Context(), 0, options)
		return err
	}
	_, err := evolve.Run(t.Context(), smallRun(t, "search.generations=0", "search.generator_every=16"), options)
	check(err, 0, "the generator added nothing: the search ended before generation 1,")
	check(resume(impGenerator, 1), 1, "")
	check(resume("", 2), 1, "run 1 had a generator, and goes on without one")
	if err := resume("no-such-command", 3); err == nil || !strings.Contains(err.Error(), "exit status 127") {
		t.Errorf("with a bad generator, a short resume gives %v", err)
	}
}

func TestARunSaysThatItWaitsAndLetsItsGeneratorSave(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	options := evolve.Options{
		DB:        newDB(t),
		Generator: "cd '" + dir + "'; until [ -e noticed ]; do sleep 0.05; done; " + impGenerator + "; sleep 0.4; echo all >saved",
		OnNotice: func(message string) {
			if strings.HasPrefix(message, "waiting for the generator to answer") {
				_ = os.WriteFile(filepath.Join(dir, "noticed"), nil, 0o600)
			}
		},
	}
	_, err := evolve.Run(t.Context(), smallRun(t, "search.generations=2"), options)
	if saved, _ := os.ReadFile(filepath.Join(dir, "saved")); err != nil || string(saved) != "all\n" {
		t.Errorf("it saved %q: %v", saved, err)
	}
}
