package fitness

import (
	"context"
	"errors"
	"fmt"
	"testing"
)

func tasksOf(names string) (tasks []Task) {
	for _, name := range []byte(names) {
		tasks = append(tasks, Task{Data: []byte{name}})
	}
	return tasks
}

func TestASlowTaskHoldsUpNoOther(t *testing.T) {
	released := make(chan struct{})
	dispatch := Local(func(_ context.Context, task Task) ([]byte, int, error) {
		if task.Data[0] == 's' {
			<-released
		}
		return task.Data, 0, nil
	}, 2)
	first, second := dispatch.Send(t.Context(), tasksOf("sab")), dispatch.Send(t.Context(), tasksOf("cd"))
	if answers, err := second(); fmt.Sprintf("%s", answers) != "[c d]" || err != nil {
		t.Errorf("got %s and %v", answers, err)
	}
	close(released)
	if answers, err := first(); fmt.Sprintf("%s", answers) != "[s a b]" || err != nil {
		t.Errorf("got %s and %v", answers, err)
	}
}

func TestTasksThatFailOrAreGivenUpEndOnlyTheirOwnCall(t *testing.T) {
	broken, begun := errors.New("broken"), ""
	dispatch := Local(func(_ context.Context, task Task) ([]byte, int, error) {
		if begun += string(task.Data); task.Data[0] == 'x' {
			return nil, 0, broken
		}
		return nil, 0, nil
	}, 1)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	waits := []Wait{dispatch.Send(t.Context(), tasksOf("axb")), dispatch.Send(cancelled, tasksOf("c")), dispatch.Send(t.Context(), tasksOf("d"))}
	for i, want := range []error{broken, context.Canceled, nil} {
		if _, err := waits[i](); !errors.Is(err, want) {
			t.Errorf("call %d ended with %v", i, err)
		}
	}
	if begun != "axd" {
		t.Errorf("it began %q", begun)
	}
}
