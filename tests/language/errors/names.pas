program Names;
type
  TPoint = record X, Y: byte end;
  TChain = record Next: TChain end;
const
  A = B + 1;
  B = A;
var
  Score: word;
  score: byte;
  P: TPiont;
  Q: TPoint;

procedure Announced; forward;

procedure Move(const From: TPoint; var Steps: byte);
begin
  From.X := 1;
  exit(3);
end;

begin
  Scroe := 1;
  Q.Z := 2;
  Move(Q);
  Move(Q, 3);
  Move(Q, Score);
  wirteln(TPoint);
  Score := TPoint;
  break;
  goto Nowhere;
  for Score := 1 to 3 do inc(Score);
  case Score of
    1..5: ;
    4: ;
  end;
end.
