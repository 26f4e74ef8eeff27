package fitness

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit/toy"
)

// A toyDispatch answers with one worker, and may spoil the answers.
type toyDispatch struct {
	worker *Worker
	cores  int
	spoil  func([]byte) []byte
}

func (d toyDispatch) Cores() int { return d.cores }

func (d toyDispatch) Send(ctx context.Context, tasks []Task) Wait {
	return Local(func(ctx context.Context, task Task) ([]byte, int, error) {
		answer, battles, err := d.worker.Do(ctx, task)
		if d.spoil != nil {
			answer = d.spoil(answer)
		}
		return answer, battles, err
	}, d.cores).Send(ctx, tasks)
}

// One arena is the plain twin of a remote.
func TestARemoteGivesWhatOneArenaDoes(t *testing.T) {
	l, r := toyList(Score), rand.New(rand.NewPCG(1, 2))
	remote := NewRemote(toyDispatch{worker: NewWorker(l.game, l.hill), cores: 3}, l.hill, 10_000)
	for range 30 {
		warrior, sample := toy.New(byte(253+r.IntN(3)), 100), l.Sample(r.IntN(100), 1+r.IntN(2500))
		got, err := l.Examine(t.Context(), remote, sample, warrior)
		if err != nil || !cmp.Equal(got[0], playWhole(t, l, sample, warrior)) {
			t.Fatalf("they differ on %+v: %v", sample, err)
		}
	}
}

func TestImpossibleTasksAndAnswersAreRefused(t *testing.T) {
	hill := toyHill()
	worker, plain := NewWorker(new(toy.Game), hill), toy.New(1)
	for want, c := range map[string]struct {
		match Match
		spoil func([]byte) []byte
	}{
		"not among its pair's": {Match{plain, plain, []int{toy.Starts}}, nil},
		"wrong number":         {Match{plain, plain, []int{0}}, func(answer []byte) []byte { return append(answer, 0) }},
		"impossible result":    {Match{plain, plain, []int{0}}, func([]byte) []byte { return []byte{3 << 1} }},
	} {
		_, err := NewRemote(toyDispatch{worker, 1, c.spoil}, hill, 1).Play(t.Context(), []Match{c.match})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

// Each task goes to the core that is free first, as a queue would deal it.
func TestBattlesSpreadEvenlyOverCores(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		cores := 1 + r.IntN(64)
		remote := NewRemote(toyDispatch{cores: cores}, new(Hill), 1000)
		remote.price.Store([]int64{0, 1, 1000}[r.IntN(3)])
		matches := make([]Match, 100*cores)
		for i := range matches {
			matches[i].Starts = make([]int, 1+r.IntN(2))
		}
		loads, dealt := make([]int, cores), 0
		for _, group := range remote.group(matches) {
			loads[slices.Index(loads, slices.Min(loads))] += countBattles(group)
			dealt += len(group)
		}
		if even := countBattles(matches) / cores; slices.Max(loads) > even+even/20 || dealt != len(matches) {
			t.Errorf("%d cores have up to %d battles, where %d is even", cores, slices.Max(loads), even)
		}
	}
}
