package api

func (s *server) traceRoutes() {}
