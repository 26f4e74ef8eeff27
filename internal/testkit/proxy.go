package testkit

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A Proxy is a slow link on loopback. Down is from the server to its clients.
type Proxy struct {
	Address  string
	Down, Up Lane
}

// A Lane is one direction of a [Proxy]. Nothing passes while it is locked.
type Lane struct {
	sync.Mutex
	// Passed counts bytes.
	Passed atomic.Int64
}

// NewProxy passes so many bytes a second each way (0 is any number), and each after a delay.
func NewProxy(t testing.TB, server string, perSecond int, delay time.Duration) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	p := &Proxy{Address: listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", server)
			if err != nil {
				near.Close()
				continue
			}
			go p.Down.carry(near, far, perSecond, delay)
			go p.Up.carry(far, near, perSecond, delay)
		}
	}()
	return p
}

func (l *Lane) carry(to, from net.Conn, perSecond int, delay time.Duration) {
	type packet struct {
		data    []byte
		arrival time.Time
	}
	packets := make(chan packet, 256)
	defer close(packets)
	go func() {
		defer to.Close()
		for p := range packets {
			time.Sleep(time.Until(p.arrival))
			l.Lock()
			l.Passed.Add(int64(len(p.data)))
			l.Unlock()
			if _, err := to.Write(p.data); err != nil {
				from.Close()
			}
		}
	}()
	var free time.Time // when the last byte will have left
	buffer := make([]byte, 8<<10)
	for {
		n, err := from.Read(buffer)
		if now := time.Now(); free.Before(now) {
			free = now
		}
		if perSecond > 0 {
			free = free.Add(time.Duration(n) * time.Second / time.Duration(perSecond))
		}
		packets <- packet{append([]byte(nil), buffer[:n]...), free.Add(delay)}
		if err != nil {
			return
		}
	}
}
