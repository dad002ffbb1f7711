{ Linked lists through pointers: a free list, ordered insertion, ageing, reversal and search. }
program Lists;
{$I ../port.inc}
type
  PNode = ^TNode;
  TNode = record
    Next: PNode;
    Key: smallint;
    Life, Tag: byte;
  end;
var
  Pool: array[0..47] of TNode;
  Free, Head: PNode;
  Keys: array[0..5] of smallint;
  Lives: array[0..5] of byte;
  Total: word;
  N, Pass: byte;

procedure Add(Key: smallint; Life, Tag: byte);
var
  Node, Before, P: PNode;
begin
  if Free = nil then exit;
  Node := Free;
  Free := Node^.Next;
  Node^.Key := Key;
  Node^.Life := Life;
  Node^.Tag := Tag;
  Before := nil;
  P := Head;
  while (P <> nil) and (P^.Key < Key) do
  begin
    Before := P;
    P := P^.Next;
  end;
  Node^.Next := P;
  if Before = nil then Head := Node else Before^.Next := Node;
end;

procedure Age;
var
  Link: ^PNode;
  P: PNode;
begin
  Link := @Head;
  while Link^ <> nil do
  begin
    P := Link^;
    dec(P^.Life);
    if P^.Life = 0 then
    begin
      Link^ := P^.Next;
      P^.Next := Free;
      Free := P;
    end
    else Link := @P^.Next;
  end;
end;

function Reverse(P: PNode): PNode;
var
  Rest: PNode;
begin
  Result := nil;
  while P <> nil do
  begin
    Rest := P^.Next;
    P^.Next := Result;
    Result := P;
    P := Rest;
  end;
end;

function Find(P: PNode; Tag: byte): PNode;
begin
  while (P <> nil) and (P^.Tag <> Tag) do P := P^.Next;
  Result := P;
end;

procedure Step(Tag: byte);
var
  I: byte;
  P: PNode;
begin
  for I := 0 to 5 do Add(Keys[I], Lives[I], Tag + I);
  Age;
  Head := Reverse(Head);
  P := Find(Head, Tag - 3);
  while P <> nil do
  begin
    Total := Total + P^.Key;
    P := P^.Next;
  end;
  Head := Reverse(Head);
end;

begin
  for N := 0 to 47 do
  begin
    Pool[N].Next := Free;
    Free := @Pool[N];
  end;
  for Pass := 1 to 24 do
  begin
    for N := 0 to 5 do
    begin
      Keys[N] := smallint(RandWord);
      Lives[N] := (Rand and 7) + 3;
    end;
    StartCount;
    Step(Pass * 6);
    StopCount;
    MixWord(Total);
  end;
  Finish;
end.
