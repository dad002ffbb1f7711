program Virtual;
type
  TShape = object
    procedure Draw; virtual;
  end;

procedure TShape.Draw; begin end;

begin
end.
