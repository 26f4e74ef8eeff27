package cluster

import (
	"context"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
)

// Send is that of a [fitness.Dispatch].
func (r *Runner) Send(ctx context.Context, setup []byte, local fitness.TaskFunc, tasks []fitness.Task) fitness.Wait {
	encoded := make([][]byte, len(tasks))
	for i, task := range tasks {
		encoded[i], _ = cbor.Marshal(task) // this type cannot fail
	}
	var answers [][]byte
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		answers, err = r.Do(ctx, setup, Decoding(local), encoded)
	}()
	return func() ([][]byte, error) {
		<-done
		return answers, err
	}
}

// Decoding answers the tasks of [Runner.Send].
func Decoding(do fitness.TaskFunc) TaskFunc {
	return func(ctx context.Context, encoded []byte) ([]byte, int, error) {
		var task fitness.Task
		if err := cbor.Unmarshal(encoded, &task); err != nil {
			return nil, 0, err
		}
		return do(ctx, task)
	}
}
