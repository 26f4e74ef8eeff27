package cluster

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// A puller takes a run's jobs from the queue, by one request at a time. The jetstream package's
// own requests end by the clock, and so drop a job that a slow link is still delivering.
type puller struct {
	queue    *queue
	inbox    string
	messages chan *nats.Msg
	requests int
	window   window
}

func (q *queue) newPuller(cores int) (*puller, *nats.Subscription, error) {
	const forStatuses = 64
	p := &puller{queue: q, inbox: q.link.conn.NewInbox(), messages: make(chan *nats.Msg, 2*cores+forStatuses)}
	subscription, err := q.link.conn.ChanSubscribe(p.inbox+".*", p.messages)
	return p, subscription, err
}

// pull asks for so many jobs, or a window's worth, and gives each to take as it arrives. It returns
// when the request is over. After any error it only pauses: a lasting one ends the link or the run anyway.
func (p *puller) pull(ctx context.Context, count int, take func(job *nats.Msg)) {
	const statusHeader, descriptionHeader, expired = "Status", "Description", "408"
	p.requests++
	reply, asked := p.inbox+"."+strconv.Itoa(p.requests), time.Now()
	if p.ask(reply, count) != nil {
		pause(ctx, retryPause)
		return
	}
	var firstJob time.Time
	bytes, wasFull := 0, false
	for count > 0 && !wasFull {
		message := p.next(ctx)
		if message == nil {
			break
		}
		if status := message.Header.Get(statusHeader); status == "" {
			if bytes == 0 {
				firstJob = time.Now()
			}
			count, bytes = count-1, bytes+message.Size()
			take(message)
		} else if message.Subject == reply { // and not about an earlier request
			wasFull = strings.Contains(message.Header.Get(descriptionHeader), "MaxBytes")
			if !wasFull && status != expired {
				pause(ctx, retryPause)
			}
			count = 0
		}
	}
	switch {
	case wasFull && bytes == 0: // it must grow until one job fits
		p.window.adapt(p.window.size(), 0, true)
	case bytes > 0: // the wait for the first job may have been the queue's, and so cannot count as slow
		p.window.adapt(bytes, time.Since(firstJob), wasFull && time.Since(asked) < quickDelivery)
	}
}

func (p *puller) ask(reply string, count int) error {
	request := server.JSApiConsumerGetNextRequest{Batch: count, Expires: p.queue.link.pullWait}
	if count > 1 {
		request.MaxBytes = p.window.size()
	}
	data, _ := json.Marshal(request) // this type cannot fail
	return p.queue.link.conn.PublishRequest("$JS.API.CONSUMER.MSG.NEXT."+queuePrefix+p.queue.run+"."+consumerName, reply, data)
}

// next gives nil if the server has forgotten the request, as one that restarts does.
func (p *puller) next(ctx context.Context) *nats.Msg {
	select {
	case message := <-p.messages:
		return message
	case <-ctx.Done():
		return nil
	case <-time.After(p.queue.link.pullWait * 5 / 4):
	}
	// The answer to a ping comes behind all that is on its way.
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	_ = p.queue.link.conn.FlushWithContext(ctx)
	select {
	case message := <-p.messages:
		return message
	default:
		return nil
	}
}
