program Graphs;
const N = 7; Infinity = 9999;
type
  Vertex = 1..N;
  Edge = record u, v: Vertex; w: integer end;
  Matrix = array[Vertex] of array[Vertex] of integer;
const
  Edges: array[1..11] of Edge = (
    (u: 1; v: 2; w: 7), (u: 1; v: 4; w: 5), (u: 2; v: 3; w: 8), (u: 2; v: 4; w: 9), (u: 2; v: 5; w: 7),
    (u: 3; v: 5; w: 5), (u: 4; v: 5; w: 15), (u: 4; v: 6; w: 6), (u: 5; v: 6; w: 8), (u: 5; v: 7; w: 9),
    (u: 6; v: 7; w: 11));
var G: Matrix; Parent: array[Vertex] of Vertex;

procedure Dijkstra(s: Vertex);
var Dist: array[Vertex] of integer; Open: set of Vertex; v, best: integer;
begin
  for v := 1 to N do Dist[v] := Infinity;
  Dist[s] := 0; Open := [1..N];
  while Open <> [] do
  begin
    best := 0;
    for v := 1 to N do
      if (v in Open) and ((best = 0) or (Dist[v] < Dist[best])) then best := v;
    Open := Open - [best];
    for v := 1 to N do
      if Dist[best] + G[best][v] < Dist[v] then Dist[v] := Dist[best] + G[best][v]
  end;
  for v := 1 to N do write(Dist[v]:3);
  writeln
end;

procedure Floyd(D: Matrix);
var i, j, k: Vertex;
begin
  for k := 1 to N do for i := 1 to N do for j := 1 to N do
    if D[i, k] + D[k, j] < D[i, j] then D[i, j] := D[i, k] + D[k, j];
  for i := 1 to N do begin for j := 1 to N do write(D[i, j]:3); writeln end
end;

function Find(v: Vertex): Vertex;
begin
  if Parent[v] <> v then Parent[v] := Find(Parent[v]);
  Find := Parent[v]
end;

var i, j, total: integer; e: Edge;
begin
  for i := 1 to N do
  begin
    Parent[i] := i;
    for j := 1 to N do G[i, j] := Infinity * ord(i <> j)
  end;
  for e in Edges do with e do begin G[u, v] := w; G[v, u] := w end;
  Floyd(G);
  Dijkstra(3);
  total := 0;
  for j := 1 to 15 do
    for i := low(Edges) to high(Edges) do
      with Edges[i] do
        if (w = j) and (Find(u) <> Find(v)) then begin Parent[Find(u)] := Find(v); total := total + w end;
  writeln('spanning tree ', total)
end.
