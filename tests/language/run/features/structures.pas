program Structures;
label 10, Done;
type
  PNode = ^TNode;
  TNode = record Value: byte; Next: PNode end;
  TShape = packed record
    Name: string[7];
    case Kind: (Dot, Box) of
      Dot: (Whole: word);
      Box: (Low, High: byte);
  end;
  TLevel = (Easy = 1, Hard = 5, Insane);
const
  Shapes: array[1..2] of TShape = ((Name: 'dot'; Kind: Dot; Whole: $1234), (Name: 'box'; Kind: Box; Low: 1; High: 2));
  Grid: array['a'..'b', boolean] of shortint = ((1, -2), ((1 + 2) * 2, 4));
var
  Pool: array[0..3] of TNode;
  Head: PNode = @Pool[3];
  Shape: TShape;
  Wide: array[0..299] of word;
  Raw: word;
  Bytes: array[0..1] of byte absolute Raw;
  Walker: ^word;
  I: smallint;
  C: char;
begin
  for I := 0 to 3 do
    with Pool[I] do
    begin
      Value := I * I;
      if I = 0 then Next := nil else Next := @Pool[I - 1];
    end;
  while Head <> nil do begin write(Head^.Value, ' '); Head := Head^.Next end;
  Shape := Shapes[1];
  writeln(Shape.Name, Shape.Low:3, Shapes[2].Whole:4, Shapes[2].Kind:4, ord(Insane), Hard);
  for C := 'a' to 'b' do write(Grid[C, false]:3, Grid[C][true]:3);
  for I := high(Wide) downto 0 do Wide[I] := I * 3;
  Walker := @Wide[257];
  inc(Walker, 2);
  Raw := Walker^ + Walker[1];
  writeln(Raw:6, Bytes[1]:2);
  I := 0;
10:
  inc(I);
  case I of
    1, 3: goto 10;
    2: begin write('two '); goto 10 end;
    4..6: ;
  else
    goto Done;
  end;
  repeat
    inc(I);
    if odd(I) then continue;
    if I > 8 then break;
    write(I, ' ');
  until false;
  goto 10;
Done:
  writeln(I, succ(C = 'z'):5, pred('b'));
end.
