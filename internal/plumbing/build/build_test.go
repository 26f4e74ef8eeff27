package build_test

import (
	"testing"
	"testing/fstest"

	"github.com/evolve/evolve/internal/plumbing/build"
)

func TestADigestFollowsTheCodeAlone(t *testing.T) {
	digest := func(name, content string) string {
		files := fstest.MapFS{"sim/a.go": {Data: []byte("a\nb\n")}}
		files[name] = &fstest.MapFile{Data: []byte(content)}
		digest, err := build.Digest(files)
		if err != nil {
			t.Fatal(err)
		}
		return digest
	}
	plain := digest("sim/a.go", "a\nb\n")
	for _, test := range []struct {
		name, content string
		same          bool
	}{
		{"sim/a.go", "a\r\nb\r\n", true},
		{"sim/a_test.go", "a", true},
		{"sim/testdata/imp.red", "a", true},
		{"sim/sim.test", "a", true},
		{"sim/a.go~", "a", true},
		{"sim/a.go", "a\nc\n", false},
		{"sim/kernel/a.c", "", false},
		{"genome/parts/stone.red", "a", false},
	} {
		if same := digest(test.name, test.content) == plain; same != test.same {
			t.Errorf("with %s as %q, equal digests: %v", test.name, test.content, same)
		}
	}
}
