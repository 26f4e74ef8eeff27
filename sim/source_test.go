package sim

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestReadSource(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.red")
	for name, c := range map[string]struct{ saved, want string }{
		"plain":         {"é\nb", "é|b"},
		"UTF-8 mark":    {"\xef\xbb\xbfé\r\nb", "é|b"},
		"UTF-16 little": {"\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "é|b"},
		"UTF-16 big":    {"\xfe\xff\x00\xe9\x00\r\x00b", "é|b"},
		"Latin-1":       {"\xe9\nb", "\xe9|b"},
		"at the limit":  {strings.Repeat("x", MaxSourceBytes), strings.Repeat("x", MaxSourceBytes)},
		"too large":     {strings.Repeat("x", MaxSourceBytes+1), path + ": the file is over the limit of 1 MiB"},
	} {
		if err := os.WriteFile(path, []byte(c.saved), 0o666); err != nil {
			t.Fatal(err)
		}
		source, err := ReadSource(path)
		got := strings.Join(source.Lines(), "|")
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: got %.80q", name, got)
		}
	}
}

func TestAnErrorShowsItsLineSafely(t *testing.T) {
	source := Source{Name: "a.red", Text: "one\n\ttwo \x1b[2J\n"}
	got := source.Errorf(2, 5, "no %s", "good").WithFix("remove it").Error()
	if want := "a.red:2:5: no good\n    two \uFFFD[2J\n    remove it"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSpreadIsAnEvenPermutation(t *testing.T) {
	for _, starts := range []int{2, 4, 142, 1522, 15602, 16380} {
		order := Spread(starts)
		for i, start := range slices.Sorted(slices.Values(order)) {
			if start != i || len(order) != starts {
				t.Fatalf("Spread(%d) is not a permutation", starts)
			}
		}
		for size := 8; size <= starts/4; size *= 2 {
			sample, second := slices.Sorted(slices.Values(order[:size])), 0
			for i, start := range sample {
				second += start % 2
				if i > 0 && start-sample[i-1] > 2*starts/size+2 {
					t.Errorf("the first %d of %d leave a gap of %d", size, starts, start-sample[i-1])
				}
			}
			if second != size/2 {
				t.Errorf("of the first %d of %d, %d move second", size, starts, second)
			}
		}
	}
}
