program ChangedReceivers;
type
  TBall = record
    X: byte;
    procedure Step;
    procedure Twice;
    function Place: byte;
  end;
const
  Start: TBall = (X: 1);

procedure TBall.Twice; begin Step; Step end;
procedure TBall.Step; begin inc(X) end;
function TBall.Place: byte; begin Result := X end;

procedure Show(const Ball: TBall);
begin
  writeln(Ball.Place);
  Ball.Twice;
end;

begin
  Show(Start);
  with Start do Step;
end.
