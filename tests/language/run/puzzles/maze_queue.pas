program Maze;
const
  Rows = 7; Cols = 15;
  Plan: array[1..Rows] of string[Cols] = (
    '###############', '#S  #     #   #', '# # # ### # # #', '# #   #   # # #', '# ##### ### # #',
    '#     #     #E#', '###############');
type
  TPos = record R, C: ShortInt end;
  TQueue = record Items: array[0..15] of TPos; Head, Tail: Byte end;
const Steps: array[0..3] of TPos = ((R: -1; C: 0), (R: 0; C: 1), (R: 1; C: 0), (R: 0; C: -1));
var Q: TQueue; Dist: array[1..Rows, 1..Cols] of Integer; Here, There: TPos; D: Integer;

procedure Put(var Q: TQueue; P: TPos);
begin Q.Items[Q.Tail] := P; Q.Tail := (Q.Tail + 1) and High(Q.Items) end;

function Get(var Q: TQueue; var P: TPos): Boolean;
begin
  Get := Q.Head <> Q.Tail;
  if Q.Head <> Q.Tail then begin P := Q.Items[Q.Head]; Q.Head := Succ(Q.Head) mod Length(Q.Items) end;
end;

begin
  FillChar(Q, SizeOf(Q), 0);
  FillChar(Dist, SizeOf(Dist), $FF);
  Here.R := 2; Here.C := Pos('S', Plan[2]); Dist[Here.R, Here.C] := 0;
  Put(Q, Here);
  while Get(Q, Here) do
    for D := 0 to 3 do
      with There do
      begin
        R := Here.R + Steps[D].R; C := Here.C + Steps[D].C;
        if (Plan[R][C] = '#') or (Dist[R, C] <> -1) then Continue;
        Dist[R, C] := Dist[Here.R, Here.C] + 1;
        if Plan[R][C] = 'E' then begin WriteLn('out in ', Dist[R, C], ' steps'); Halt end;
        Put(Q, There);
      end;
  WriteLn('no way out');
end.
