program Lists;
type
  PNode = ^TNode;
  TNode = record Key: Integer; Next: PNode end;
  PTree = ^TTree;
  TTree = record Name: string[7]; Count: Byte; Left, Right: PTree end;
var
  Nodes: array[1..20] of TNode;
  Trees: array[1..12] of TTree;
  NodesUsed, TreesUsed, I: Integer;
  Head, P: PNode;
  Root: PTree;

procedure InsertSorted(var List: PNode; Key: Integer);
var Link: ^PNode; Fresh: PNode;
begin
  Inc(NodesUsed); Fresh := @Nodes[NodesUsed]; Fresh^.Key := Key;
  Link := @List;
  while (Link^ <> nil) and (Link^^.Key < Key) do Link := @Link^^.Next;
  Fresh^.Next := Link^; Link^ := Fresh;
end;

function Reversed(List: PNode): PNode;
var Rest: PNode;
begin
  Result := nil;
  while Assigned(List) do begin Rest := List^.Next; List^.Next := Result; Result := List; List := Rest; end;
end;

procedure Enter(var T: PTree; const S: string);
begin
  if T = nil then
  begin
    Inc(TreesUsed); T := @Trees[TreesUsed];
    with T^ do begin Name := S; Count := 1; Left := nil; Right := nil end;
  end
  else with T^ do
    if S < Name then Enter(Left, S) else if S > Name then Enter(Right, S) else Inc(Count);
end;

procedure Walk(T: PTree; Depth: Integer);
begin
  if T <> nil then with T^ do
  begin
    Walk(Left, Depth + 1);
    WriteLn('':Depth * 2, Name, ' ', Count);
    Walk(Right, Depth + 1);
  end;
end;

const Words: array[1..9] of string[7] = ('to', 'be', 'or', 'not', 'to', 'be', 'that', 'is', 'why');
begin
  NodesUsed := 0; TreesUsed := 0; Head := nil; Root := nil;
  for I := 1 to 12 do InsertSorted(Head, I * 37 mod 23 - 9);
  P := Reversed(Head);
  while P <> nil do begin Write(P^.Key:4); P := P^.Next end;
  WriteLn;
  for I := 1 to 9 do Enter(Root, Words[I]);
  Walk(Root, 0);
end.
