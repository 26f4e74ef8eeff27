package loop

import (
	"context"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/search"
)

// A Cluster shares a run's tasks with other machines.
type Cluster interface {
	// Send is that of a [fitness.Dispatch]. This machine calls local, and others call the
	// worker that [setup.RemoteWorker] makes of the encoded search.
	Send(ctx context.Context, encoded []byte, local fitness.TaskFunc, tasks []fitness.Task) fitness.Wait
	Cores() int
}

// A Backend is the cores that a run works on: a cluster's, or else so many of this machine's.
type Backend struct {
	Cores   int
	Cluster Cluster
}

// dispatch gives the way to the workers of one search.
func (b Backend) dispatch(plan search.Setup, encoded []byte) (fitness.Dispatch, error) {
	worker, err := search.NewWorker(plan)
	switch {
	case err != nil:
		return nil, err
	case b.Cluster == nil:
		return worker.Local(b.Cores), nil
	}
	return clusterDispatch{b.Cluster, worker, encoded}, nil
}

type clusterDispatch struct {
	Cluster
	worker  *search.Worker
	encoded []byte
}

func (d clusterDispatch) Send(ctx context.Context, tasks []fitness.Task) fitness.Wait {
	return d.Cluster.Send(ctx, d.encoded, d.worker.Do, tasks)
}
