package search

import (
	"bytes"
	"context"
	"testing"

	"github.com/evolve/evolve/fitness"
)

// A watchedDispatch counts the tasks that are out, and the bytes that a worker would be sent.
type watchedDispatch struct {
	fitness.Dispatch
	out int
	// waits counts those that left other tasks for the cores, and those that left none.
	waits       map[bool]int
	tasks       int
	longest     int
	named, sent int // of the shared bytes
	known       map[fitness.Digest]bool
}

func watch(dispatch fitness.Dispatch) *watchedDispatch {
	return &watchedDispatch{Dispatch: dispatch, waits: map[bool]int{}, known: map[fitness.Digest]bool{}}
}

func (d *watchedDispatch) Send(ctx context.Context, tasks []fitness.Task) fitness.Wait {
	d.out, d.tasks = d.out+len(tasks), d.tasks+len(tasks)
	for _, task := range tasks {
		d.longest = max(d.longest, len(task.Data))
		for _, shared := range task.Shared {
			if d.named += len(shared.Data); !d.known[shared.Digest] {
				d.known[shared.Digest], d.sent = true, d.sent+len(shared.Data)
			}
		}
	}
	wait := d.Dispatch.Send(ctx, tasks)
	return func() ([][]byte, error) {
		d.out -= len(tasks)
		d.waits[d.out > 0]++
		return wait()
	}
}

func TestOtherTasksAreOutWheneverTheSearchWaits(t *testing.T) {
	r := beginToy(t, func(*Setup) {})
	dispatch := watch(r)
	for generation := range 12 {
		if _, err := r.Step(t.Context(), dispatch); err != nil {
			t.Fatal(err)
		}
		if generation == 0 {
			clear(dispatch.waits) // it begins with one island
		} else if dispatch.out == 0 {
			t.Errorf("no task is out after generation %d", generation)
		}
	}
	if dispatch.waits[false] > 0 || dispatch.waits[true] == 0 {
		t.Errorf("%d waits left the cores with nothing, and %d did not", dispatch.waits[false], dispatch.waits[true])
	}
}

func TestATaskIsSmallAndNamesWhatOthersHaveToo(t *testing.T) {
	r := beginToy(t, func(s *Setup) { s.Hill, s.FirstBattles = toyHill(300), 600 })
	dispatch := watch(r)
	for range 12 {
		if _, err := r.Step(t.Context(), dispatch); err != nil {
			t.Fatal(err)
		}
	}
	if dispatch.longest > 256 || dispatch.sent > dispatch.named/3 {
		t.Errorf("of %d tasks the longest has %d bytes, and they share %d bytes where they name %d",
			dispatch.tasks, dispatch.longest, dispatch.sent, dispatch.named)
	}
}

// Counted by their legs, two would fill a wave, and a champion would wait behind hundreds of weak nominees.
func TestYoungRacesDoNotQueueForWholeLegs(t *testing.T) {
	r := beginToy(t, func(s *Setup) { s.Hill, s.FirstBattles = toyHill(300), 2000 })
	r.step()
	i := &island{}
	for range 40 {
		i.races = append(i.races, r.newRace(r.hall.members[0].Individual, r.hall.members[0], fitness.Terms{}))
	}
	w := &wave{wavePlan: wavePlan{Leg: 2000}}
	if r.planSteps(i, w, 4000); len(w.Steps) != len(i.races) {
		t.Errorf("%d of %d races get a step", len(w.Steps), len(i.races))
	}
}

func TestTasksThatWereGivenUpAreSentAgain(t *testing.T) {
	everyVariant(t, func(t *testing.T, begin func() *toyRun) {
		unbroken, broken := begin(), begin()
		worker, err := NewWorker(broken.setup)
		if err != nil {
			t.Fatal(err)
		}
		for generation := range 6 {
			ctx, cancel := context.WithCancel(t.Context())
			_, err := broken.Step(ctx, worker.Local(1+generation))
			cancel()
			if unbroken.step(); err != nil || !bytes.Equal(unbroken.save(), broken.save()) {
				t.Fatalf("they differ in generation %d: %v", generation, err)
			}
		}
	})
}
